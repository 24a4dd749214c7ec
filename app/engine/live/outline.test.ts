import { expect, test } from 'vitest';
import { ObjectTree } from '../../document/edits/object-tree';
import { outlineOf } from './outline';

const SIDE = 21;
const tree = new ObjectTree({ instances: ['scan'], lights: [] }, []);

/** The count of outlined pixels, when the object covers those that pass `covers`. */
function outlined(covers, clouds) {
  const ids = Uint32Array.from({ length: SIDE ** 2 }, (_, at) => covers(at % SIDE, Math.floor(at / SIDE)));
  return outlineOf({ width: SIDE, height: SIDE, ids, paths: ['scan'], clouds: new Set(clouds) }, tree, ['scan']).pixels
    .length;
}

test('a sparse cloud is outlined as a whole, and a mesh round each of its parts', () => {
  const dots = (x, y) => x % 4 === 0 && y % 4 === 0;
  expect([outlined(dots, ['scan']), outlined(dots, [])]).toEqual([4 * (SIDE - 1), 6 * 6]);
});

test('a wide gap in a cloud keeps its outline', () => {
  expect(outlined((x) => x === 0 || x === SIDE - 1, ['scan'])).toBe(2 * SIDE);
});
