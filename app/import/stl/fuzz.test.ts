import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { binaryStl, textStl } from '../testing/tiny-stl';

const FACETS = [
  [0, 0, 0, 1, 0, 0, 1, 1, 0.5],
  [0, 0, 0, 1, 1, 0.5, 0, 1, 1e-7],
];

test('a damaged binary STL file is read or refused', () =>
  fuzzImport('a.stl', binaryStl(FACETS, { title: 'solid COLOR=abcd', attributes: [31, 0x8000] })));

test('a damaged ASCII STL file is read or refused', () =>
  fuzzImport('a.stl', textStl('a', FACETS) + textStl('b', FACETS)));
