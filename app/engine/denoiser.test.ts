import { chmodSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../import/testing/tiny-files';
import { GUIDE_ONE } from './denoise-guides';
import { denoise, hasDenoiser, NO_DENOISER } from './denoiser';

const OPTIONS = { folder: 'build/native' };
const randomAt = (index) => Math.abs(Math.sin(index + 1) * 43758.5453) % 1;

/** `pixelAt` gets the column, and a random number with a mean of 1. */
function imageOf(pixelAt, width = 64, height = 48) {
  const pixels = Array.from({ length: width * height }, (_, index) => pixelAt(index % width, 2 * randomAt(index)));
  const guide = (name) =>
    Int16Array.from(
      pixels.flatMap((pixel) => pixel[name]),
      (value) => value * GUIDE_ONE,
    );
  const film = Float32Array.from(pixels.flatMap(({ rgba }) => rgba));
  return { view: { width, height }, film, guides: { albedo: guide('albedo'), normal: guide('normal') } };
}

const paintAt = (x) => (x < 32 ? [0.8, 0.4, 0.2] : [0.2, 0.4, 0.8]);
const wall = (x, light) => ({ rgba: [...paintAt(x).map((v) => v * light), 1], albedo: paintAt(x), normal: [0, 0, 1] });
const NOTHING = { rgba: [0, 0, 0, 0], albedo: [0, 0, 0], normal: [0, 0, 0] };

const errorOf = (film, truth) => Math.sqrt(film.reduce((sum, v, at) => sum + (v - truth[at]) ** 2, 0) / film.length);
const column = (film, x) => Array.from({ length: 48 }, (_, y) => [...film.subarray(4 * (64 * y + x)).slice(0, 4)]);

describe.skipIf(!hasDenoiser(OPTIONS.folder) && process.env.TESSERA_DENOISER !== 'ON')('with the denoiser', () => {
  test.each([1e-12, 1, 1e12])('noise in a light of %d falls tenfold, and an edge stays', async (light) => {
    const noisy = imageOf((x, random) => wall(x, light * random));
    const truth = imageOf((x) => wall(x, light)).film;
    expect(errorOf(await denoise(noisy, OPTIONS), truth)).toBeLessThan(errorOf(noisy.film, truth) / 10);
  });

  test('the same input gives the same bits, and bands leave no seam', async () => {
    const noisy = imageOf(wall, 16, 600);
    const whole = await denoise(noisy, OPTIONS);
    expect(await denoise(noisy, OPTIONS)).toEqual(whole);
    expect(errorOf(await denoise(noisy, OPTIONS, 16 * 200), whole)).toBeLessThan(1e-5);
  });

  test("a shadow's alpha is smoothed, while what was clear or opaque stays so", async () => {
    const shadow = (random) => ({ ...NOTHING, rgba: [0, 0, 0, 0.4 * random] });
    const noisy = imageOf((x, random) => (x < 16 ? wall(x, random) : x < 40 ? shadow(random) : NOTHING));
    const film = await denoise(noisy, OPTIONS);
    for (const [, , , alpha] of column(film, 14)) expect(alpha).toBe(1);
    for (const [, , , alpha] of column(film, 28)) expect(Math.abs(alpha - 0.4)).toBeLessThan(0.1);
    for (const pixel of [56, 63].flatMap((x) => column(film, x))) expect(pixel).toEqual([0, 0, 0, 0]);
  });

  test('a deep shadow has no opaque specks', async () => {
    const noisy = imageOf((_, random) => ({ ...NOTHING, rgba: [0, 0, 0, random < 1 ? 1 : 15 / 16] }));
    const alphas = column(await denoise(noisy, OPTIONS), 32).map(([, , , alpha]) => alpha);
    expect(Math.max(...alphas) - Math.min(...alphas)).toBeLessThan(0.02);
  });

  test('one black pixel stays black', async () => {
    const black = imageOf((x) => wall(x, 0), 1, 1);
    expect(errorOf(await denoise(black, OPTIONS), black.film)).toBeLessThan(1e-3);
  });
});

function programThat(script) {
  const { folder, write } = scratchFolder();
  write('denoise/tessera-denoise', `#!/bin/sh\n${script}\n`);
  chmodSync(`${folder}/denoise/tessera-denoise`, 0o755);
  return folder;
}

test('says why there is no result', async () => {
  const failure = (folder) => expect(denoise(imageOf(wall), { folder })).rejects;
  await failure(scratchFolder().folder).toThrow(NO_DENOISER);
  await failure(programThat('echo out of memory >&2; exit 1')).toThrow('The denoiser failed: out of memory');
  await failure(programThat('kill -KILL $$')).toThrow('it ended with SIGKILL');
  await failure(programThat('echo short')).toThrow('The denoiser failed');
});

test('needs few turns of the event loop, since a launch can fill each', async () => {
  const guide = new Int16Array(3 * 512 * 512);
  const image = {
    view: { width: 512, height: 512 },
    film: new Float32Array(4 * 512 * 512),
    guides: { albedo: guide, normal: guide },
  };
  const folder = programThat(`cat >/dev/null; head -c ${12 * 512 * 512} /dev/zero`);
  let [turns, isDone] = [0, false];
  const done = denoise(image, { folder }).finally(() => (isDone = true));
  for (; !isDone; turns++) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    await setImmediate();
  }
  await done;
  expect(turns).toBeLessThan(30);
});

test('an abort ends the program', async () => {
  const options = { folder: programThat('exec sleep 100'), signal: AbortSignal.timeout(50) };
  await expect(denoise(imageOf(wall), options)).rejects.toMatchObject({ name: 'TimeoutError' });
});
