import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { tinyLas } from '../testing/tiny-las';

test('a damaged LAS file is read or refused', () => {
  const points = [1, 2, 3].map((i) => ({ at: [i, i * i, 7], color: [i, 0, 9] }));
  return fuzzImport('a.las', tinyLas(points, { format: 7, geoKeys: { 3076: 9002 }, wkt: 'VERT_CS["a",UNIT["m",1]]' }));
});

test('a damaged LAZ file is read or refused', () =>
  fuzzImport('a.laz', readFileSync(new URL('fixtures/format-10.laz', import.meta.url))));
