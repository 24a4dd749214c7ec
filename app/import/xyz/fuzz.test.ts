import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';

test.each([
  ['a.csv', 'Site 4\n"Lon";"Lat";Z (ft);R;G;B\n1,5;"2,25";1.003,5;255;0;9\n2;3;4e1;1;2;3\nTotal;3;5;1;1;1\n'],
  ['a.xyz', '2\n1 0.5 0 0 -7 255 0 0 0 0 1\n2 1.5 2 0 12 0 128 0 0 0.6 0.8\n'],
])('a damaged table, %s, is read or refused', (name, text) => fuzzImport(name, text));
