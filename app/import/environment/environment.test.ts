import { expect, test } from 'vitest';
import { importEnvironment } from '..';
import { encodeExr } from '../../engine/exr-encoder';
import { readTexture, scratchFolder } from '../testing/tiny-files';

const radiance = (size, pixels, format = '32-bit_rle_rgbe') =>
  Buffer.concat([Buffer.from(`#?RADIANCE\nFORMAT=${format}\n\n${size}\n`), Buffer.from(pixels)]);
const exr = (width, height, greys) =>
  Buffer.concat(encodeExr(Float32Array.from(greys.flatMap((v) => [v, v, v, 0.5])), width, height));
const reds = ({ texels }) => texels.filter((_, index) => index % 4 === 0);

/** Eight pixels: red is a literal stretch, and the other channels are runs. */
const ENCODED_ROW = [2, 2, 0, 8, 8, 0, 16, 32, 48, 64, 80, 96, 112, 136, 64, 136, 0, 136, 132];

async function open(name, bytes) {
  const { write, cacheDirectory } = scratchFolder();
  const warnings = [];
  const file = await importEnvironment(write(name, bytes), {
    cacheDirectory,
    onWarning: (text) => warnings.push(text),
  });
  return { ...readTexture(file), warnings };
}

test('a flat Radiance file', async () => {
  const map = await open('sky.hdr', radiance('-Y 1 +X 2', [128, 64, 0, 129, 255, 255, 255, 0]));
  expect(map).toEqual({ width: 2, height: 1, levels: 1, texels: [1, 0.5, 0, 1, 0, 0, 0, 1], warnings: [] });
});

test('a run-length encoded Radiance file, of a shape that is reported', async () => {
  const map = await open('sky.hdr', radiance('-Y 1 +X 8', ENCODED_ROW));
  expect(reds(map)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(map.texels.slice(-4)).toEqual([7, 4, 0, 1]);
  expect(map.warnings).toEqual([expect.stringContaining('twice as wide')]);
});

test('a Radiance file stored from the bottom up', async () => {
  expect(reds(await open('sky.hdr', radiance('+Y 2 +X 1', [128, 0, 0, 129, 128, 0, 0, 130])))).toEqual([2, 1]);
});

test('an EXR keeps its top row first, and values beyond half floats', async () => {
  const greys = Array.from({ length: 40 * 20 }, (_, index) => index * 1000);
  expect(reds(await open('sky.exr', exr(40, 20, greys)))).toEqual(greys);
});

test('NaN, infinite and negative texels are repaired', async () => {
  const map = await open('sky.exr', exr(8, 1, [2, NaN, 4, -1, 1, Infinity, 900, 1]));
  expect(reds(map)).toEqual([2, 3, 4, 0, 1, 900, 900, 1]);
  expect(map.warnings[0]).toContain('Repaired 6 values');
});

test.each([
  ['Radiance rows that are missing', 'a.hdr', radiance('-Y 2 +X 8', ENCODED_ROW), /cut short/],
  ['a Radiance run past its row', 'a.hdr', radiance('-Y 1 +X 8', [2, 2, 0, 8, 140, 1]), /damaged/],
  ['a header that promises too much', 'a.hdr', radiance('-Y 8000 +X 16000', [0]), /cut short/],
  ['a size over the limit', 'a.hdr', radiance('-Y 30000 +X 30000', [0]), /the limit is/],
  ['an unknown kind of pixel', 'a.hdr', radiance('-Y 1 +X 1', [0, 0, 0, 0], 'Radiance_spectra'), /only RGBE/],
  ['an EXR that is cut short', 'a.exr', exr(2, 1, [1, 2]).subarray(0, -3), /cut short/],
  ['half an EXR header', 'a.exr', exr(2, 1, [1, 2]).subarray(0, 50), /cut short/],
  ['something else', 'a.exr', 'hello', /neither a Radiance HDR nor an OpenEXR/],
])('%s is refused', (_, name, bytes, cause) => expect(open(name, bytes)).rejects.toThrow(cause));
