import { expect, test } from 'vitest';
import { joined, radiance } from '../testing/tiny-images';
import { decodeRadiance } from './decode-radiance';

/** With this exponent, a mantissa is its own value. */
const pixels = (...values) => values.flatMap((value) => [value, 0, 0, 136]);
const reds = (bytes) => [...decodeRadiance(bytes).texels.filter((_, index) => index % 4 === 0)];

test.each([
  ['-Y 2 +X 3', [1, 2, 3, 4, 5, 6]],
  ['-Y 2 -X 3', [3, 2, 1, 6, 5, 4]],
  ['+Y 2 +X 3', [4, 5, 6, 1, 2, 3]],
  ['+Y 2 -X 3', [6, 5, 4, 3, 2, 1]],
  ['+X 3 -Y 2', [1, 4, 2, 5, 3, 6]],
  ['+X 3 +Y 2', [4, 1, 5, 2, 6, 3]],
  ['-X 3 -Y 2', [3, 6, 2, 5, 1, 4]],
  ['-X 3 +Y 2', [6, 3, 5, 2, 4, 1]],
])('%s comes upright', (size, stored) => expect(reds(radiance(size, pixels(...stored)))).toEqual([1, 2, 3, 4, 5, 6]));

test('the older runs, whose counts have several bytes', () => {
  const stored = [...pixels(7), 1, 1, 1, 2, 1, 1, 1, 1, ...pixels(9), 1, 1, 1, 1];
  expect(reds(radiance('-Y 1 +X 261', stored))).toEqual([...new Array(259).fill(7), 9, 9]);
});

test('a header with CRLF and tabs, before a pixel that starts with a line feed', () => {
  expect(reds(joined('#?RGBE\r\nFORMAT=32-bit_rle_rgbe\r\nEXPOSURE=2\r\n\r\n-Y\t1  +X 1\r\n', pixels(10)))).toEqual([
    5,
  ]);
});

test.each([
  ['EXPOSURE=2\nEXPOSURE= 4e0', [8, 8, 8, 1]],
  ['COLORCORR=1 2 4', [64, 32, 16, 1]],
  ['EXPOSURE=0\nEXPOSURE=none\n\tEXPOSURE=9', [64, 64, 64, 1]],
])('%j is undone', (variables, texel) => {
  expect([...decodeRadiance(radiance('-Y 1 +X 1', [64, 64, 64, 136], variables)).texels]).toEqual(texel);
});

test('XYZE keeps white, and goes from candelas to watts', () => {
  const { texels } = decodeRadiance(
    radiance('-Y 1 +X 2', [179, 179, 179, 136, 0, 179, 0, 136], 'FORMAT=32-bit_rle_xyze'),
  );
  expect([...texels]).toEqual([1, 1, 1, 1, -1.276, 1.978, -0.224, 1].map((value) => expect.closeTo(value, 2)));
});
