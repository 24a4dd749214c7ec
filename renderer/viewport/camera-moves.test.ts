import { expect, test } from 'vitest';
import { axesOf, placeOf } from '../../app/document/projection';
import { NAVIGATIONS } from '../../app/protocol/preferences';
import { orbited, panned, walked, zoomed } from './camera-moves';
import { bindingsOf, motionOf } from './navigation';

const CAMERA = { position: [0, 2, 6], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };
const PIVOT = [0.7, 0.3, 1];
const placeIn = (camera) => Object.values(placeOf(camera, 1, PIVOT));
const near = (values) => values.map((value) => expect.closeTo(value, 9));

test.each([CAMERA, { ...CAMERA, orthographicHeight: 4 }])(
  'the pivot keeps its place in an orbit and a zoom, and follows a pan',
  (camera) => {
    const [x, y] = placeIn(camera);
    expect(placeIn(orbited(camera, PIVOT, 70, 20))).toEqual(near([x, y]));
    expect(placeIn(zoomed(camera, PIVOT, 0.3, 1))).toEqual(near([x, y]));
    expect(placeIn(panned(camera, PIVOT, 0.1, -0.2))).toEqual(near([x + 0.1, y - 0.2]));
  },
);

test('an orbit stops straight above, and comes back from there level', () => {
  const above = orbited(CAMERA, CAMERA.target, 0, 500);
  expect(axesOf(above).forward).toEqual(near([0, -1, 0]));
  expect(axesOf(orbited(above, CAMERA.target, 0, -90))).toEqual({
    forward: near([0, 0, -1]),
    right: near([1, 0, 0]),
    up: near([0, 1, 0]),
  });
});

test('walking up is straight up, wherever the camera looks', () => {
  expect(walked(CAMERA, [1, 2, 0])).toMatchObject({ position: near([1, 4, 6]), target: near([1, 2, 0]) });
});

test.each([
  ['blender', { button: 1 }, 'orbit'],
  ['blender', { button: 1, shiftKey: true }, 'pan'],
  ['blender', { button: 0 }, undefined],
  ['maya', { button: 0, altKey: true }, 'orbit'],
  ['maya', { button: 2, altKey: true }, 'zoom'],
  ['keyshot', { button: 1 }, 'pan'],
  ['keyshot', { button: 0, ctrlKey: true }, 'turn-light'],
])('as in %s, %j is %s', (navigation, press, motion) => expect(motionOf(navigation, press)).toBe(motion));

test.each(NAVIGATIONS)('as in %s, one button is enough to orbit and to pan', (navigation) => {
  const motions = bindingsOf(navigation)
    .filter(({ button }) => button === 'left')
    .map(({ motion }) => motion);
  expect(motions).toEqual(expect.arrayContaining(['orbit', 'pan']));
});
