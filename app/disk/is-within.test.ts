import { expect, test } from 'vitest';
import { isWithin } from './is-within';

test('a folder holds itself and what is under it, but no neighbour whose name starts alike', () => {
  const paths = ['/app/assets', '/app/assets/hdri/park.exr', '/app/assets-mine/chair.glb', '/app'];
  expect(paths.map((path) => isWithin('/app/assets', path))).toEqual([true, true, false, false]);
});
