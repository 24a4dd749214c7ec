import { expect, test } from 'vitest';
import { offeredColorings } from './points';
import { cloudScene, cubes } from './testing/tiny-scene';

const offeredBy = (...clouds) => offeredColorings(clouds.flatMap((has) => cloudScene(has).meshes));

test('a colouring is offered if any cloud has the data for it', () => {
  expect(offeredColorings(cubes([]).meshes)).toEqual([]);
  expect(offeredBy({})).toEqual(['height', 'material']);
  expect(offeredBy({ hasIntensities: true })).toEqual(['file', 'height', 'intensity', 'material']);
  expect(offeredBy({ hasColors: true }, { hasClasses: true })).toEqual(['file', 'height', 'class', 'material']);
});
