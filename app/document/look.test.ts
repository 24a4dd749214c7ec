import { expect, test } from 'vitest';
import { emptyBounds } from './bounds';
import { DEFAULT_LOOK, LOOK_RANGES, lookDisplay, lookEnvironment, lookLights, lookView } from './look';

const look = (changes) => ({ ...DEFAULT_LOOK, ...changes });
const MAP = { map: { id: 'studio', file: '/cache/studio' }, color: [1, 1, 1] };
const SCENE = {
  bounds: { min: [0, -2, 0], max: [3, 2, 0] },
  lights: [
    { type: 'point', intensity: 10, radius: 0 },
    { type: 'directional', intensity: 2, angularRadius: 0 },
  ],
};

test('the defaults lie in their ranges, and leave the light as the files have it', () => {
  for (const [name, { min, max }] of Object.entries(LOOK_RANGES)) {
    expect(DEFAULT_LOOK[name], name).toSatisfy((value) => value >= min && value <= max);
  }
  expect(lookEnvironment(DEFAULT_LOOK, MAP)).toStrictEqual(MAP);
  expect(lookLights(DEFAULT_LOOK, SCENE)).toEqual(SCENE.lights);
  expect(lookView(DEFAULT_LOOK, SCENE)).toStrictEqual({ background: 'environment', pixelFilter: 'gaussian' });
});

test('the sky replaces the map, and takes its strength and rotation', () => {
  const changes = { sky: true, sunElevationDegrees: 10, environmentStrength: 2, environmentRotationDegrees: 90 };
  const expected = { map: null, color: [2, 2, 2], rotationDegrees: 90, sky: { elevationDegrees: 10 } };
  expect(lookEnvironment(look(changes), { ...MAP, color: [0, 0, 0] })).toMatchObject(expected);
});

test("the switch, the multiplier and the radius reach the file's lights alone", () => {
  const addedLights = [{ type: 'point', intensity: 1, radius: 0 }];
  expect(lookLights(look({ addedLights, fileLights: false }), SCENE)).toEqual(addedLights);
  expect(lookLights(look({ addedLights, fileLightMultiplier: 0.5, fileLightRadius: 1 }), SCENE)).toEqual([
    { type: 'point', intensity: 5, radius: 1 },
    { type: 'directional', intensity: 1, angularRadius: expect.closeTo(Math.atan(1 / 5)) },
    ...addedLights,
  ]);
});

test('the ground lies under the scene, if there is one', () => {
  expect(lookView(look({ ground: true }), SCENE).ground.height).toBe(-2);
  expect(lookView(look({ ground: true }), { bounds: emptyBounds() }).ground).toBeUndefined();
});

test('a colour is shown behind a transparent film, so changing it keeps the samples', () => {
  const red = look({ backdrop: 'color', backdropColor: [1, 0, 0] });
  expect(lookView(red, SCENE)).toEqual(lookView(look({ backdrop: 'transparent' }), SCENE));
  expect(lookDisplay(red, 0).backdrop).toEqual([1, 0, 0]);
  expect(lookDisplay({ ...red, backdrop: 'transparent' }, 0).backdrop).toBeUndefined();
});

test('fog starts at the ground and is as thick across a scene of any size', () => {
  const foggy = look({ fog: true, fogThickness: 0.5, fogHeight: 2 });
  expect(lookView(foggy, SCENE).fog).toEqual({ bottom: -2, top: 8, density: 0.1, color: [1, 1, 1], anisotropy: 0.3 });
  const tenfold = { bounds: { min: [0, 0, 0], max: [30, 40, 0] } };
  expect(lookView(foggy, tenfold).fog).toMatchObject({ bottom: 0, top: 100, density: 0.01 });
});

test('fog that is off, clear or around nothing is no part of the view', () => {
  expect(lookView(look({ fogThickness: 3 }), SCENE)).not.toHaveProperty('fog');
  expect(lookView(look({ fog: true, fogThickness: 0 }), SCENE)).not.toHaveProperty('fog');
  expect(lookView(look({ fog: true }), { bounds: emptyBounds() })).not.toHaveProperty('fog');
});
