import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { PLY_FORMATS, tinyPly } from '../testing/tiny-ply';

const vertex = [
  'float x, float y, double z, uchar red, uchar green, uchar blue',
  ...Array.from({ length: 12 }, (_, i) => [i, (i * i) % 5, i / 4, 255, 20 * i, 0]),
];
const face = [
  'list uchar int vertex_indices, list int float texcoord, int texnumber',
  [3, 0, 1, 2, 6, 0, 0, 1, 0, 1, 1, 0],
  [4, 0, 2, 3, 4, 0, 1],
  [3, 5, 6, 7, 6, 0, 0, 1, 0, 1, 1, 0],
];

test.each(PLY_FORMATS)('a damaged %s PLY file is read or refused', (format) =>
  fuzzImport('a.ply', tinyPly(format, { vertex, face }, ['TextureFile a.png'])),
);

test('damaged strips are read or refused', () =>
  fuzzImport(
    'a.ply',
    tinyPly(PLY_FORMATS[1], { tristrips: ['list int int vertex_indices', [9, 0, 1, 2, 3, -1, 4, 5, 6, 7]], vertex }),
  ));

test.each(PLY_FORMATS.slice(0, 2))('a damaged %s cloud is read or refused', (format) => {
  const rows = [0, 1, 2].map((i) => [i, i * i, 1, 255, 0, 9, 1, i]);
  return fuzzImport('a.ply', tinyPly(format, { vertex: [`${vertex[0]}, list uchar int views`, ...rows] }));
});
