import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { DeviceInfo, MemoryUse, TracerStats } from '../../../document/stats';
import type { Size } from '../../flag-values';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { measureProcess } from '../measure-process';

export interface ImageSettings extends Size {
  samples: number;
  bounces: number;
}

export interface FirstImage {
  /** The whole process: start-up, import, trees, metering, tracing and saving. */
  seconds: number;
  peakBytes: number;
  /** The ledger's geometry, acceleration structure and textures. */
  sceneBytes: number;
  peakOverScene: number;
}

export interface FirstImageOptions {
  device: DeviceInfo['kind'];
  image: ImageSettings;
  /** For the image and the scene cache. */
  folder: string;
  signal: AbortSignal;
}

const SCENE_USES: MemoryUse[] = ['geometry', 'accelerationStructure', 'textures'];

/** Runs `tessera render` in a fresh process, with an empty scene cache. */
export async function measureFirstImage(file: string, options: FirstImageOptions): Promise<FirstImage> {
  const { device, image, folder, signal } = options;
  const [out, stats, cache] = ['first.png', 'stats.json', 'cache'].map((name) => join(folder, name));
  const size = `${image.width}x${image.height}`;
  const flags = Object.entries({ out, stats, device, size, spp: image.samples, bounces: image.bounces });
  const { seconds, peakBytes } = await measureProcess(
    process.execPath,
    [join(INSTALL_DIRECTORY, 'tessera.mjs'), 'render', file, ...flags.map(([name, value]) => `--${name}=${value}`)],
    { env: { ...process.env, TESSERA_CACHE_DIR: cache }, signal },
  );
  await rm(cache, { recursive: true });
  const { memory } = JSON.parse(await readFile(stats, 'utf8')) as TracerStats;
  const sceneBytes = memory.uses
    .filter(({ use }) => SCENE_USES.includes(use))
    .reduce((sum, { deviceBytes, hostBytes }) => sum + deviceBytes + hostBytes, 0);
  return { seconds, peakBytes, sceneBytes, peakOverScene: peakBytes / sceneBytes };
}
