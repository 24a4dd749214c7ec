import { expect, test } from 'vitest';
import { joinLines } from './join-lines';

function joined(ends: number[], vertexCount = 100): number[][] {
  const { corners, sizes } = joinLines(Uint32Array.from(ends), vertexCount);
  const vertices = Array.from(corners, (corner) => ends[corner]);
  return Array.from(sizes, (size) => vertices.splice(0, size));
}

test.each([
  ['in order', [0, 1, 1, 2, 5, 6], '0 1 2, 5 6'],
  ['shuffled, keeping their direction', [2, 3, 0, 1, 1, 2], '0 1 2 3'],
  ['that disagree in direction', [1, 0, 1, 2], '0 1 2'],
  ['in a ring', [4, 5, 6, 4, 5, 6], '4 5 6 4'],
  ['at a fork', [0, 1, 1, 2, 1, 3, 3, 4, 1, 5], '0 1, 1 2, 1 3 4, 1 5'],
  ['past one of no length', [0, 1, 1, 1, 1, 2], '0 1 2, 1 1'],
  ['at a vertex that is missing', [0, 100, 100, 1], '0 100, 100 1'],
])('lines %s', (_, ends, strands) => {
  expect(
    joined(ends)
      .map((strand) => strand.join(' '))
      .join(', '),
  ).toBe(strands);
});

test('in any graph, every line is drawn once', () => {
  let state = 7;
  const random = (below: number): number => (state = (state * 48_271) % 2_147_483_647) % below;
  const keyOf = (a: number, b: number): string => `${Math.min(a, b)} ${Math.max(a, b)}`;
  for (let round = 0; round < 200; round++) {
    const lines = Array.from({ length: random(30) }, () => [random(25), random(25)]);
    const drawn = joined(lines.flat(), 24).flatMap((strand) => strand.slice(1).map((b, at) => keyOf(strand[at], b)));
    expect(drawn.sort()).toEqual(lines.map(([a, b]) => keyOf(a, b)).sort());
  }
});
