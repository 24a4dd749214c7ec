import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { png, readTexture, scratchFolder } from '../testing/tiny-files';
import { shorts, tiff } from '../testing/tiny-images';
import { isNormalMap } from './conversions';
import { storeTexture } from './store-texture';

const PLAIN = { colorSpace: 'linear', alphaIsCoverage: false, alphaScale: 1, conversion: 'none' };

function painted(size, colorAt) {
  const texels = Array.from({ length: size * size }, (_, i) => [
    ...colorAt(i % size, Math.floor(i / size)),
    255,
  ]).flat();
  return { width: size, height: size, texels };
}

/** Gives the finest level's texel at a place. */
async function stored(data, recipe) {
  const { cacheDirectory } = scratchFolder();
  const { width, texels } = readTexture(await storeTexture({ cacheDirectory, data, recipe: { ...PLAIN, ...recipe } }));
  return (x, y = 0) => texels.slice(4 * (y * width + x), 4 * (y * width + x + 1));
}

test('a large image leaves only its texture in the cache', async () => {
  const { cacheDirectory } = scratchFolder();
  const { file } = await storeTexture({ cacheDirectory, data: png(1100, 1000, [1, 2, 3, 4, 5]), recipe: PLAIN });
  expect(readTexture({ file }).texels.slice(0, 6)).toEqual([1, 2, 3, 4, 5, 0]);
  expect(readdirSync(cacheDirectory)).toEqual([basename(file)]);
});

test('a large image that is cut short is blamed, not the cache, and leaves nothing there', async () => {
  const { cacheDirectory } = scratchFolder();
  const data = png(1100, 1000, []).subarray(0, -200);
  await expect(storeTexture({ cacheDirectory, data, recipe: PLAIN })).rejects.toThrow(/^it is damaged/);
  expect(readdirSync(cacheDirectory)).toEqual([]);
});

test.each([
  ['its grey, if it is opaque', 255, [40, 100]],
  ['its alpha, if it has any', 10, [128, 5]],
])('the opacity of an image is %s', async (_, alpha, alphas) => {
  const at = await stored(png(2, 1, [80, 80, 80, 255, 200, 200, 200, alpha]), {
    conversion: 'opacity',
    alphaScale: 0.5,
  });
  expect([at(0)[3], at(1)[3]]).toEqual(alphas);
});

describe('bump maps', () => {
  const bump = (size, colorAt) => stored(png(size, size, painted(size, colorAt).texels), { conversion: 'bump' });
  const grey = (value) => [value, value, value];

  test('lean away from what is higher, with green up, and wrap', async () => {
    const at = await bump(16, (x, y) => grey(x === 0 && y === 0 ? 255 : 0));
    const lean = (x, y) =>
      at(x, y)
        .slice(0, 2)
        .map((value) => Math.sign(value - 128));
    expect([lean(1, 0), lean(15, 0), lean(0, 1), lean(0, 15)]).toEqual([
      [1, 0],
      [-1, 0],
      [0, -1],
      [0, 1],
    ]);
    expect(at(8, 8)).toEqual([128, 128, 255, 255]);
  });

  test.each([16, 64])('have the same slope at %i texels', async (size) => {
    const at = await bump(size, (x) => grey(Math.min((x * 960) / size, 255)));
    expect(at(2, 2)).toEqual([123, 128, 255, 255]);
  });

  test('show no terraces if they have 16 bits', async () => {
    const at = await stored(tiff({}, shorts(...Array.from({ length: 4000 }, (_, x) => 16 * x))), {
      conversion: 'bump',
    });
    expect(new Set(Array.from({ length: 100 }, (_, x) => at(x + 1)[0]))).toEqual(new Set([126]));
  });

  test('stay if they are normal maps', async () => {
    expect((await bump(2, (x) => [x ? 90 : 166, 128, 249]))(1)).toEqual([90, 128, 249, 255]);
  });

  const wave = (x, y) => [Math.sin(x) * 0.7, Math.cos(y) * 0.7];
  const encoded = (vector) => vector.map((value) => Math.round(127.5 + 127.5 * value));
  test.each([
    ['a flat normal map', true, () => [128, 128, 255]],
    ['a steep one', true, (x, y) => encoded([...wave(x, y), Math.sqrt(1 - Math.hypot(...wave(x, y)) ** 2)])],
    ['one whose blue is full', true, (x, y) => encoded([...wave(x, y), 1])],
    ['an island on black', true, (x) => (x < 3 ? [120, 135, 254] : [0, 0, 0])],
    ['the grey that is a unit vector', false, () => grey(201)],
    ['tinted heights', false, (x) => [x * 7, x * 7, x * 7 + 8]],
    ['bricks', false, (x) => [150 + x, 70, 50]],
    ['pale blue tiles', false, (x) => [170 + x, 200, 230]],
    ['dark blue cloth', false, (x) => [30 + x, 50, 150]],
  ])('%s is a normal map: %s', (_, expected, colorAt) => expect(isNormalMap(painted(32, colorAt))).toBe(expected));
});
