import { expect, test } from 'vitest';
import { exr, exrFixture } from '../testing/tiny-images';
import { decodeExr } from './decode-exr';
import { HALF_VALUES, toHalf } from './exr/half';

const gradient = (x, y) => [1 + x / 16, 2 + y / 16, 3 + (x + y) / 16, x < 8 ? 1 : 0.5];

function worstError({ width, texels }, channels = 4) {
  const errors = [...texels].map((value, index) => {
    const expected = gradient((index >> 2) % width, Math.floor(index / 4 / width))[index & 3];
    return (index & 3) < channels ? Math.abs(value / expected - 1) : 0;
  });
  return Math.max(...errors);
}

test.each([
  ...['rle', 'zips', 'zip', 'piz', 'pxr24', 'tiled'].map((name) => [name, 0]),
  ...['b44', 'b44a', 'dwaa', 'dwab'].map((name) => [name, 0.02]),
])('%s, with mixed types and a window off the origin', (name, loss) => {
  const image = decodeExr(exrFixture(name));
  expect([image.width, image.height]).toEqual([19, 35]);
  expect(worstError(image)).toBeLessThanOrEqual(loss);
});

test('luminance with subsampled chroma', () => {
  expect(worstError(decodeExr(exrFixture('chroma')), 3)).toBeLessThan(0.06);
});

const layer = (name, value) => ({ [`${name}.B`]: value + 2, [`${name}.G`]: value + 1, [`${name}.R`]: value });

test.each([
  ['luminance', [{ Y: 1e6 }], [1e6, 1e6, 1e6, 1]],
  ['a single channel of any name', [{ A: 0.5, height: 3 }], [3, 3, 3, 0.5]],
  ['long names', [{ 'sky.blue': 3, 'sky.green': 2, 'sky.red': 1 }], [1, 2, 3, 1]],
  ["Blender's main pass", [{ ...layer('View.AO', 7), ...layer('View.Combined', 1), 'View.Depth.Z': 9 }], [1, 2, 3, 1]],
  ['channels in no layer', [{ ...layer('Beauty', 7), B: 3, G: 2, R: 1 }], [1, 2, 3, 1]],
  ['the first part in colour', [{ Z: 9 }, layer('left', 1), layer('right', 7)], [1, 2, 3, 1]],
])('the picture is %s', (_, parts, texel) => expect([...decodeExr(exr(parts)).texels]).toEqual(texel));

test.each([
  ['HTJ2K', exr([{ Y: 1 }], { compression: 10 }), /HTJ2K.*Save it with ZIP/],
  ['a deep image', exr([{ Y: 1 }], { flags: 0x800 }), /deep/],
  ['channels that are no picture', exr([{ u: 1, v: 2 }]), /"u, v"/],
  ['a header that promises too much', exr([{ Y: 1 }], { compression: 3, width: 30_000 }), /promises more/],
  ['a size over the limit', exr([{ Y: 1 }], { width: 40_000 }), /the limit is/],
  ['an empty table of chunks', exr([{ Y: 1 }]).fill(0, exr([{ Y: 1 }]).length - 20), /unfinished/],
  ['a file that is cut short', exrFixture('piz').subarray(0, -1), /cut short/],
])('%s is refused', (_, bytes, cause) => expect(() => decodeExr(bytes)).toThrow(cause));

test('every half survives the way to a float and back', () => {
  expect([...HALF_VALUES].filter((value, bits) => !Number.isNaN(value) && toHalf(value) !== bits)).toEqual([]);
});
