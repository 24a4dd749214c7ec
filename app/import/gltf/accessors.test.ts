import { expect, test, vi } from 'vitest';
import { Report } from '../report';
import { TinyGltf } from '../testing/tiny-gltf';
import { WorkerPool } from '../workers/worker-pool';
import { Accessors } from './accessors';
import { parseGltf, parseHead } from './schema';

test('an accessor is read when it is reached, held until its last use, and then let go', async () => {
  const file = new TinyGltf();
  for (const value of [10, 11, 12]) file.accessor('SCALAR', [value]);
  const gltf = parseGltf(parseHead(JSON.parse(file.text())), new Report('model.gltf'));
  const findView = vi.fn((view) => file.binary.subarray(4 * view, 4 * view + 4));
  const accessors = new Accessors(gltf, findView, new WorkerPool());
  const seen = [];
  const readAll = (order) =>
    accessors.visit(
      order,
      (index) => [index],
      (index) => void seen.push([accessors.elements(index).values[0], findView.mock.calls.length]),
    );
  await readAll([0, 1, 2, 0]);
  await readAll([0]);
  expect(seen).toEqual([
    [10, 1],
    [11, 2],
    [12, 3],
    [10, 3],
    [10, 4],
  ]);
});
