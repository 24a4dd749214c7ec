import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boundsCorners } from '../document/bounds';
import { frameFromHere } from './frame-from-here';

const bounds = { min: [10, -1, 3], max: [18, 1, 4] };
const camera = { position: [-3, 2, -1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 50 };

test.each([0.5, 2])('the bounds just fit at aspect %d, seen from the same side', (aspect) => {
  const { position, target } = frameFromHere(camera, bounds, aspect);
  const lens = new PerspectiveCamera(50, aspect);
  lens.position.set(...position);
  lens.lookAt(...target);
  lens.updateMatrixWorld();
  const projected = boundsCorners(bounds).map((corner) => new Vector3(...corner).project(lens));
  expect(Math.max(...projected.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]))).toBeCloseTo(0.94);
  expect(lens.getWorldDirection(new Vector3()).angleTo(new Vector3(3, -2, 1))).toBeCloseTo(0);
});

test('an orthographic camera stays one, and outside the bounds', () => {
  const framed = frameFromHere({ ...camera, position: [0, 0, 1], orthographicHeight: 100 }, bounds, 2);
  expect(framed.orthographicHeight).toBeCloseTo(4 / 0.94);
  expect(framed.position[2]).toBeGreaterThan(4);
});
