import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DEFAULT_LOOK } from '../../document/look';
import { onFullDisk } from '../../disk/testing/full-disk';
import { png } from '../../import/testing/tiny-files';
import { temporaryFolder } from '../testing/world';
import { turned } from './shots';
import { hasFfmpeg, writeVideo } from './video';

test('on a turntable the lamps and the environment stay where they are for the camera', () => {
  const lamp = { type: 'point', position: [3, 5, 1], radius: 0, intensity: 1 };
  const view = {
    camera: { position: [4, 0, 1], target: [1, 0, 1], up: [0, 1, 0] },
    look: { ...DEFAULT_LOOK, addedLights: [lamp] },
  };
  const { camera, look } = turned(view, 90);
  // The environment's rotation goes from +X towards +Z too.
  expect([...camera.position, ...look.addedLights[0].position, look.environmentRotationDegrees]).toEqual(
    [1, 0, 4, 1, 5, 3, 90].map((value) => expect.closeTo(value)),
  );
});

async function* frames(count, failure) {
  for (let frame = 0; frame < count; frame++)
    yield png(
      33,
      17,
      Array(33 * 17)
        .fill([200, 60, 30, 255])
        .flat(),
    );
  if (failure) throw failure;
}

test('without ffmpeg, a video is refused with what to do', async () => {
  vi.stubEnv('PATH', temporaryFolder());
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await hasFfmpeg()).toBe(false);
  await expect(writeVideo(join(temporaryFolder(), 'a.mp4'), frames(1), 30)).rejects.toThrow(
    /needs ffmpeg.*frames instead/,
  );
});

describe.skipIf(!(await hasFfmpeg()))('with ffmpeg', () => {
  test('a video of an odd size and any name has every frame in its colours', async () => {
    const path = join(temporaryFolder(), '-y 100%d: a.mp4');
    await writeVideo(path, frames(5), 30);
    const rgb = execFileSync('ffmpeg', [
      '-v',
      'error',
      '-i',
      `file:${path}`,
      '-f',
      'rawvideo',
      '-pix_fmt',
      'rgb24',
      '-',
    ]);
    expect(rgb.length).toBe(5 * 34 * 18 * 3);
    [200, 60, 30].forEach((byte, channel) => expect(Math.abs(rgb[channel] - byte)).toBeLessThan(6));
  });

  test('a cancelled or failed video leaves no file', async () => {
    const folder = temporaryFolder();
    await expect(writeVideo(join(folder, 'a.mp4'), frames(2, new Error('Cancelled.')), 30)).rejects.toThrow(
      'Cancelled.',
    );
    await expect(writeVideo(join(folder, 'no/b.mp4'), frames(2), 30)).rejects.toThrow(
      /Cannot write .*b.mp4: no such file/,
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a full disk keeps the old video', async () => {
    const folder = temporaryFolder();
    const path = join(folder, 'a.mp4');
    writeFileSync(path, 'old');
    // Its writes must fail, as on a full disk, and not end it with a signal.
    const wrappers = temporaryFolder();
    const script = `#!/bin/sh\ntrap '' XFSZ\nPATH=\${PATH#*:} exec ffmpeg "$@"\n`;
    writeFileSync(join(wrappers, 'ffmpeg'), script, { mode: 0o755 });
    vi.stubEnv('PATH', `${wrappers}:${process.env.PATH}`);
    onTestFinished(() => vi.unstubAllEnvs());
    const writing = onFullDisk(() => writeVideo(path, frames(5), 30), 500);
    await expect(writing).rejects.toThrow(/ffmpeg failed.*File too large/);
    expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['old', ['a.mp4']]);
  });
});
