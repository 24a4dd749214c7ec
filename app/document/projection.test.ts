import { expect, test } from 'vitest';
import { lampForGlint, lampMovedTo } from './highlight';
import { lampLight } from './lamps';
import { focalLengthMm, withFocalLength } from './lens';
import { depthOf, guideRegion, placeOf, pointAt } from './projection';
import { anglesOf, rotationOf } from './rotation';

const CAMERA = { position: [1, 2, 3], target: [0, 1, -1], up: [0, 1, 0], fovDegrees: 50 };
const near = (values) => values.map((value) => expect.closeTo(value, 9));

test.each([CAMERA, { ...CAMERA, orthographicHeight: 3 }])(
  'a place and a depth give the point that has them',
  (camera) => {
    const point = pointAt(camera, 1.5, { x: 0.2, y: 0.9 }, 7);
    expect([...Object.values(placeOf(camera, 1.5, point)), depthOf(camera, point)]).toEqual(near([0.2, 0.9, 7]));
  },
);

test('a guide fills the viewport one way, and is centred the other', () => {
  expect([guideRegion(2, 1), guideRegion(1, 2)]).toEqual([
    { x: 0, y: 0.25, width: 1, height: 0.5 },
    { x: 0.25, y: 0, width: 0.5, height: 1 },
  ]);
});

test('a 12 mm lens sees 90 degrees from top to bottom on full frame', () => {
  expect([withFocalLength(CAMERA, 12).fovDegrees, focalLengthMm({ fovDegrees: 90 })]).toEqual(near([90, 12]));
});

test.each([[[10, 170, -30]], [[0, -135, 0]], [[25, 40, 90]], [[25, 40, -90]]])(
  'the angles of %j give the same rotation',
  (angles) => {
    expect(rotationOf(anglesOf(rotationOf(angles)))).toEqual(near(rotationOf(angles)));
  },
);

test('a lamp for a glint lies along the mirrored ray, before the wall, and looks as large as it did', () => {
  const bounds = { min: [0, 0, 0], max: [6, 8, 0] };
  const lamp = {
    shape: 'disc',
    azimuthDegrees: 0,
    elevationDegrees: 0,
    distance: 2,
    width: 1,
    color: [1, 1, 1],
    strength: 1,
    height: 1,
  };
  const placed = lampForGlint(lamp, { point: [1, 1, 1], mirrored: [0, 0.6, 0.8], clearance: 5 }, bounds);
  expect(lampLight(placed, 0, bounds)).toMatchObject({
    position: near([1, 3.1, 3.8]),
    direction: near([0, -0.6, -0.8]),
    width: expect.closeTo(1.75),
  });
  expect(lampLight(lampMovedTo(placed, [-3, 2, 4], bounds), 0, bounds).position).toEqual(near([-3, 2, 4]));
});
