import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { boundsCenter, boundsCorners, emptyBounds } from './bounds';
import { frameBounds, frameFromHere, initialCamera, orbitTarget } from './framing';

const box = (x, y, z) => ({ min: [x, 0, -z], max: [2 * x, y, 0] });

/** How far the corners reach towards the picture's edge, which is at 1. */
function reach(bounds, { position, target, fovDegrees }, aspect) {
  const camera = new PerspectiveCamera(fovDegrees, aspect);
  camera.position.set(...position);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  const corners = boundsCorners(bounds).map((corner) => new Vector3(...corner).project(camera));
  return Math.max(...corners.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
}

test.each([
  ['cube', box(1, 1, 1)],
  ['floor', box(10, 0, 10)],
  ['wall', box(0, 3, 5)],
  ['pole', box(0, 9, 0)],
  ['speck', box(1e-7, 2e-7, 1e-7)],
  ['planet', box(1e7, 1e7, 1e7)],
])('a %s fills the picture and stays inside it', (_, bounds) => {
  for (const aspect of [0.4, 1, 2.4]) {
    const reached = reach(bounds, frameBounds(bounds, aspect), aspect);
    expect(reached).toBeGreaterThan(0.9);
    expect(reached).toBeLessThan(1);
  }
});

test('a framed model is in the middle of the picture, and turns about its own centre', () => {
  const bounds = box(1, 2, 3);
  expect(frameBounds(bounds, 1.5).target).toEqual(boundsCenter(bounds));
});

test('framing a framed view changes no bit of it, so the image keeps its samples', () => {
  for (let side = 0.1; side < 5; side += 0.37) {
    const first = frameBounds(box(1, 2, side), 1.5);
    expect(frameFromHere(first, box(1, 2, side), 1.5)).toEqual(first);
  }
});

const slab = { min: [10, -1, 3], max: [18, 1, 4] };
const elsewhere = { position: [-3, 2, -1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 50 };

test.each([0.5, 2])('from another side, the bounds just fit at aspect %d and the direction stays', (aspect) => {
  const framed = frameFromHere(elsewhere, slab, aspect);
  expect(reach(slab, framed, aspect)).toBeCloseTo(0.94);
  const forward = new Vector3(...framed.target).sub(new Vector3(...framed.position));
  expect(forward.angleTo(new Vector3(3, -2, 1))).toBeCloseTo(0);
});

test('an orthographic camera stays one, and outside the bounds', () => {
  const framed = frameFromHere({ ...elsewhere, position: [0, 0, 1], orthographicHeight: 100 }, slab, 2);
  expect(framed.orthographicHeight).toBeCloseTo(4 / 0.94);
  expect(framed.position[2]).toBeGreaterThan(4);
});

test('an empty scene and a single point are framed as a metre cube', () => {
  const cube = frameBounds({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] }, 1);
  expect(frameBounds(emptyBounds(), 1)).toEqual(cube);
  expect(frameBounds({ min: [0, 0, 0], max: [0, 0, 0] }, 1)).toEqual(cube);
});

test('a camera orbits a point ahead of it, from inside the scene or facing away from it', () => {
  const room = { min: [-4, -4, -4], max: [4, 4, 4] };
  expect(orbitTarget([0, 0, 10], [0, 0, -1], room)).toEqual([0, 0, 0]);
  expect(orbitTarget([0, 0, 0], [1, 0, 0], room)).toEqual([2, 0, 0]);
  expect(orbitTarget([0, 0, 10], [0, 0, 1], room)[2]).toBeGreaterThan(10);
});

test('a scene opens with its own first camera, or else framed', () => {
  const bounds = box(1, 1, 1);
  const own = { position: [0, 0, 9], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 20 };
  expect(initialCamera({ bounds, cameras: [own] }, 2)).toEqual(own);
  expect(initialCamera({ bounds, cameras: [] }, 2)).toEqual(frameBounds(bounds, 2));
});
