import { expect, test } from 'vitest';
import { MIB } from '../format';
import { memoryNotes, whereItLives } from './memory-words';

const roomy = {
  budgetBytes: 768 * MIB,
  usableBytes: 768 * MIB,
  hostBytes: 0,
  uses: [],
  poolPaths: 1000,
  preferredPoolPaths: 1000,
};

test('each thing given up has its sentence, and a roomy plan has none', () => {
  expect(memoryNotes(roomy)).toEqual([]);
  const uses = [
    { use: 'geometry', hostBytes: 100 * MIB },
    { use: 'textures', hostBytes: 2000 * MIB },
    { use: 'film', hostBytes: 0 },
  ];
  expect(memoryNotes({ ...roomy, usableBytes: 500 * MIB, hostBytes: 2100 * MIB, uses, poolPaths: 250 })).toEqual([
    'Other programs hold memory: only 500 MB of the budget can be used.',
    "2,100 MB of geometry and textures moved to the host's memory.",
    'The pool of paths has shrunk to 25%.',
  ]);
  expect(memoryNotes({ ...roomy, previewFilterDropped: true })).toEqual([expect.stringContaining('preview filter')]);
  expect(memoryNotes({ ...roomy, compactLayout: true })).toEqual([expect.stringContaining('compact layout')]);
});

test.each([
  [1, 0, '000', 'Device'],
  [0, 1, '111', 'Host'],
  [1, 1, '100', 'Level 0 on the host'],
  [1, 1, '1110010', 'Levels 0–2, 5 on the host'],
  [0, 1, '', 'Host'],
  [1, 1, '', 'Partly host'],
])('%i bytes on the device and %i on the host, with levels "%s": %s', (deviceBytes, hostBytes, levels, words) => {
  const levelsOnHost = [...levels].map((level) => level === '1');
  expect(whereItLives({ deviceBytes, hostBytes, levelsOnHost })).toBe(words);
});
