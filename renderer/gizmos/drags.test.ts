import { expect, test } from 'vitest';
import { GIZMO_PIXELS, onScreen, slideAlong, slideInPlane, stretch, turnAbout } from './drags';

const sightFrom = (position) => ({
  camera: { position, target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 },
  width: 800,
  height: 400,
  aspect: 2,
});
const CENTER = [0, 0, 0];

test('what is slid stays under the pointer, and leaves the other axes exactly alone', () => {
  const sight = sightFrom([3, 4, 5]);
  const dragTo = (drag, point) =>
    drag(onScreen(sight, CENTER), onScreen(sight, point), false).offset.map((value) => value + 0);
  expect(dragTo(slideAlong(sight, CENTER, [1, 0, 0]), [1.5, 0, 0])).toEqual([expect.closeTo(1.5), 0, 0]);
  expect(dragTo(slideInPlane(sight, CENTER, [0, 1, 0]), [1, 0, -2])).toEqual([
    expect.closeTo(1),
    0,
    expect.closeTo(-2),
  ]);
  expect(slideInPlane(sight, CENTER, [0, 1, 0])([400, 200], [400, -5000], false)).toBeNull();
});

test('a ring follows the pointer from either side, and snaps to 15 degrees', () => {
  const degreesFrom = (z, to, snaps) =>
    turnAbout(sightFrom([0, 0, z]), CENTER, [0, 0, 1])([500, 200], to, snaps).degrees;
  expect([
    degreesFrom(5, [400, 100], false),
    degreesFrom(-5, [400, 100], false),
    degreesFrom(5, [500, 150], true),
  ]).toEqual([90, -90, 30]);
});

test('an arm pulled to twice its length doubles one axis, and none goes through zero', () => {
  const drag = stretch(sightFrom([0, 0, 5]), { index: 0, axis: [1, 0, 0] });
  expect([GIZMO_PIXELS, -500].map((pixels) => drag([0, 0], [pixels, 0], false).factors)).toEqual([
    [2, 1, 1],
    [0.01, 1, 1],
  ]);
});
