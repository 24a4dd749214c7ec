import { expect, test } from 'vitest';
import { emptyBounds } from './bounds';
import { lampLight } from './lamps';

const BOUNDS = { min: [0, 0, 0], max: [6, 8, 0] };
const LAMP = { shape: 'disc', azimuthDegrees: 90, elevationDegrees: 0, distance: 2, width: 1, height: 3, strength: 1 };
const near = (vector) => vector.map((value) => expect.closeTo(value));

test('a lamp faces the centre, at a distance and of a size that follow the scene', () => {
  const expected = { position: near([3, 4, 20]), direction: near([0, 0, -1]), width: 10, height: 10 };
  expect(lampLight(LAMP, 0, BOUNDS)).toMatchObject(expected);
  expect(lampLight({ ...LAMP, shape: 'rectangle' }, 0, BOUNDS)).toMatchObject({ width: 10, height: 30 });
  expect(lampLight(LAMP, 0, emptyBounds()).position).toEqual(near([0, 0, 2]));
});

test('one straight overhead still has an up', () => {
  const expected = { direction: near([0, -1, 0]), up: near([0, 0, -1]) };
  expect(lampLight({ ...LAMP, elevationDegrees: 90 }, 0, BOUNDS)).toMatchObject(expected);
});

test.each([0.1, 1, 10])('a disc %f wide lights the centre with its strength', (width) => {
  const { intensity } = lampLight({ ...LAMP, width, strength: 3 }, 0, BOUNDS);
  expect(intensity * Math.sin(Math.atan(width / 2 / LAMP.distance)) ** 2).toBeCloseTo(3);
});
