// `tsx scripts/portable/smoke-check.ts ARCHIVE SCREENSHOT` checks that a portable build traces the bundled scene
// and opens a volume.
// It needs a display. It unpacks far from the checkout, whose node_modules would hide a missing package.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron as electron, expect, type Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { denoise, hasDenoiser } from '../../app/engine/denoiser';
import { NATIVE_BUILD } from '../setup/builds';
import { run } from '../setup/commands';

const VOLUME = 'app/import/volume/fixtures/half-grid.vdb';
const FIRST_SAMPLES_TIMEOUT_MS = 120_000;
/** The scene's blue glazes cover far more of the viewport than this; the backdrop and an empty stage have none. */
const LEAST_BLUE_SHARE = 0.02;

function blueShare(png: Buffer): number {
  const { data, width, height } = PNG.sync.read(png);
  let blue = 0;
  for (let byte = 0; byte < data.length; byte += 4) if (data[byte + 2] > data[byte] + 40) blue++;
  return blue / (width * height);
}

/** It rejects if the program or one of its libraries did not survive packaging. */
function denoiseOnePixel(nativeFolder: string): Promise<unknown> {
  const guides = { albedo: new Int16Array(3), normal: new Int16Array(3) };
  return denoise(
    { view: { width: 1, height: 1 }, film: Float32Array.of(1, 1, 1, 1), guides },
    { folder: nativeFolder },
  );
}

async function withWindow(folder: string, files: string[], check: (page: Page) => Promise<void>): Promise<void> {
  const settings = mkdtempSync(join(folder, 'settings-'));
  const app = await electron.launch({
    executablePath: join(folder, 'tessera'),
    args: files,
    cwd: folder,
    env: { ...process.env, XDG_CONFIG_HOME: join(settings, 'config'), XDG_CACHE_HOME: join(settings, 'cache') },
  });
  try {
    await check(await app.firstWindow());
  } finally {
    await app.close();
  }
}

const [archive, screenshot] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'tessera-portable-'));
try {
  run('tar', ['--extract', '--file', archive, '--directory', folder, '--strip-components=1']);
  if (hasDenoiser(NATIVE_BUILD)) await denoiseOnePixel(join(folder, 'resources/native'));
  await withWindow(folder, [], async (page) => {
    await expect(page.getByTestId('samples'))
      .toHaveText(/^[1-9]/, { timeout: FIRST_SAMPLES_TIMEOUT_MS })
      .finally(() => page.screenshot({ path: screenshot }));
    const viewport = await page.getByRole('application', { name: 'Viewport' }).screenshot();
    expect(blueShare(viewport), 'the share of the viewport that shows blue tiles').toBeGreaterThan(LEAST_BLUE_SHARE);
  });
  if (existsSync(join(NATIVE_BUILD, 'volume'))) {
    await withWindow(folder, [resolve(VOLUME)], (page) =>
      expect(page.getByTestId('Voxels')).toBeVisible({ timeout: FIRST_SAMPLES_TIMEOUT_MS }),
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
