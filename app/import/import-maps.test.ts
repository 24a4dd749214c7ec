import { expect, test } from 'vitest';
import { importMaps } from './import-maps';
import { png, scratchFolder } from './testing/tiny-files';

const SIDE = 48;

/** Of rolling hills. A `greenSign` of 1 has green point up the image. */
function normalMap(greenSign) {
  const texels = Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [x, y] = [(at % SIDE) / 4, Math.floor(at / SIDE) / 5];
    const [slopeRight, slopeDown] = [(Math.cos(x) * Math.sin(y)) / 4, (Math.sin(x) * Math.cos(y)) / 5];
    return [128 - 250 * slopeRight, 128 + 250 * slopeDown * greenSign, 250, 255];
  });
  return png(SIDE, SIDE, texels.flat());
}

test('a normal map’s slopes tell its convention, unless it is flat', async () => {
  const { write, cacheDirectory } = scratchFolder();
  const paths = [normalMap(1), normalMap(-1), png(4, 4, Array(16).fill([128, 128, 255, 255]).flat())].map((bytes, at) =>
    write(`${at}.png`, bytes),
  );
  const { maps } = await importMaps(
    paths.map((path) => ({ path, use: 'normal' })),
    { cacheDirectory },
  );
  expect(paths.map((path) => maps[`normal:${path}`].isGreenDown)).toEqual([false, true, undefined]);
});

test('an image that cannot be read is named with its cause, and the others load', async () => {
  const { write, cacheDirectory, folder } = scratchFolder();
  const paths = [write('empty.png', ''), `${folder}/gone.png`, write('good.png', png(1, 1, [1, 2, 3, 255]))];
  const { maps, problems } = await importMaps(
    paths.map((path) => ({ path, use: 'color' })),
    { cacheDirectory },
  );
  expect(Object.keys(maps)).toEqual([`color:${paths[2]}`]);
  expect(problems.map(({ reason }) => reason).sort()).toEqual([
    expect.stringContaining('no such file'),
    'the file is empty',
  ]);
});
