import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { hairFile } from '../testing/tiny-hair';

const strands = [
  [0, 0, 0, 0, 0, 1, 0, 1, 2],
  [1, 0, 0, 1, 0, 1, 1, 1, 2],
];
const each = [0.1, 0.2, 0, 0.3, 0.2, 0.1];

test('a damaged hair file with every array is read or refused', () =>
  fuzzImport('a.hair', hairFile({ strands, thickness: each, transparency: each, colors: strands.flat() })));

test('a damaged hair file with points alone is read or refused', () =>
  fuzzImport('a.hair', hairFile({ strands, segments: 2 })));
