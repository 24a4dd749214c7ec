import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../document/document';
import { WINDOW_CALLS } from './window-calls';

const camera = { position: [0, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };
const accepts = (name, request) => WINDOW_CALLS[name].safeParse(request).success;

test('perspective and orthographic cameras pass', () => {
  expect(accepts('moveCamera', { epoch: 1, camera })).toBe(true);
  expect(accepts('moveCamera', { epoch: 1, camera: { ...camera, orthographicHeight: 2 } })).toBe(true);
});

test.each([
  { position: [0, 0, 0] },
  { position: [Infinity, 0, 0] },
  { up: [0, 0, 0] },
  { up: [0, 0, -1] },
  { fovDegrees: 180 },
  { orthographicHeight: 0 },
])('a camera with %o is refused', (fault) => {
  expect(accepts('moveCamera', { epoch: 1, camera: { ...camera, ...fault } })).toBe(false);
});

test('a change of settings may leave a setting out, but cannot erase it', () => {
  expect(accepts('changeSettings', { bounces: 0 })).toBe(true);
  expect(accepts('changeSettings', { bounces: undefined })).toBe(false);
  expect(accepts('changeSettings', { sampleLimit: 2 ** 20 + 1 })).toBe(false);
});

test('the default settings pass, and lamps, colours and choices are checked', () => {
  expect(accepts('changeSettings', DEFAULT_SETTINGS)).toBe(true);
  const place = { azimuthDegrees: 0, elevationDegrees: 0, distance: 1, width: 1, height: 1 };
  const lamp = { ...place, shape: 'disc', color: [1, 1, 1], strength: 1 };
  expect(accepts('changeSettings', { lamps: [lamp] })).toBe(true);
  for (const change of [
    { lamps: [{ ...lamp, width: 0 }] },
    { lamps: Array(9).fill(lamp) },
    { backdropColor: [2, 0, 0] },
    { environmentStrength: NaN },
    { focusDistance: 0 },
    { view: 'albedoGuide' },
    { addedLights: [] },
  ]) {
    expect(accepts('changeSettings', change), JSON.stringify(change)).toBe(false);
  }
});

test('a change to a model cannot name a path', () => {
  expect(accepts('changeModel', { id: 1, change: { member: 2, unit: null, time: 0.5 } })).toBe(true);
  for (const change of [{ member: '../a.glb' }, { path: 'a.glb' }, { searchPaths: ['a'] }, { located: { a: 'b' } }]) {
    expect(accepts('changeModel', { id: 1, change })).toBe(false);
  }
  expect(accepts('findMissing', { of: 'scene', pick: 'file', path: 'a.png' })).toBe(false);
});
