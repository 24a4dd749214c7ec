import { expect, test } from 'vitest';
import { IDENTITY, transformPoint } from '../../document/affine';
import { DEFAULT_SETTINGS } from '../../document/document';
import { spun } from '../../document/motion-spin';
import { placeOf } from '../../document/projection';
import { sceneOf } from '../testing/world';
import { posedView, shotsOf, turned } from './shots';

const cameraAt = (x) => ({ position: [x, 1, 5], target: [x, 0, 1], up: [0, 1, 0], fovDegrees: 35 });
const MODELS = [{ id: 1, path: 'a.glb' }];
const SCENE = { ...sceneOf(MODELS), cameras: [cameraAt(2)] };
const BLUR = { motionBlur: true, shutter: 0.5, framesPerSecond: 25, turntableSeconds: 2 };

function shots(kind, settings, scene = SCENE, models = MODELS) {
  const document = { models, camera: cameraAt(2), meteredStops: 0, settings: { ...DEFAULT_SETTINGS, ...settings } };
  return shotsOf(document, scene, { kind, format: 'png', frames: 18, framesPerSecond: 10 });
}

test.each([
  ['still', 0.02, 3.6],
  ['turntable', 0.05, 10],
  ['animation', 0.05, undefined],
])('a %s has a shutter of %s s, and spins by %s degrees', (kind, seconds, degrees) => {
  const { sources, view } = shots(kind, BLUR).at(-1);
  expect([sources[0].shutterSeconds, view.spin?.degrees]).toEqual([seconds, degrees && expect.closeTo(degrees)]);
  const sharp = shots(kind, { ...BLUR, motionBlur: false }).at(-1);
  expect([sharp.sources?.[0].shutterSeconds, sharp.view.spin]).toEqual([undefined, undefined]);
});

test("a still imports nothing if the window's scene has its shutter", () => {
  expect(shots('still', BLUR, { ...SCENE, shutterSeconds: 0.02 })[0].sources).toBeUndefined();
});

test("a turntable's blur goes the way that its frames do", () => {
  const [{ view }] = shots('turntable', BLUR);
  const [{ motion }] = spun([{ transform: IDENTITY }], view.spin);
  const point = [3, 0.5, 0];
  const { x, y } = placeOf(turned(view, 5).camera, 1, point);
  expect(placeOf(view.camera, 1, transformPoint(motion.at(-1), point))).toEqual({
    x: expect.closeTo(x, 9),
    y: expect.closeTo(y, 9),
  });
});

test('a model that holds the end of its clip is sharp', () => {
  const scene = { ...SCENE, models: [...SCENE.models, { animations: [{ start: 0, end: 0.25 }] }] };
  const frames = shots('animation', BLUR, scene, [...MODELS, ...MODELS]).slice(2, 4);
  expect(frames.map(({ sources }) => sources.map(({ shutterSeconds }) => shutterSeconds))).toEqual([
    [0.05, 0.05],
    [0.05, undefined],
  ]);
});

test("a blurred animation goes along with the file's camera", () => {
  const keys = [cameraAt(6), cameraAt(8)];
  const posed = { ...SCENE, origin: [1, 0, 0], cameras: [cameraAt(7)], cameraMotions: [keys] };
  const viewWith = (settings) => posedView(shots('animation', settings)[3], SCENE, posed);
  expect(viewWith(BLUR)).toMatchObject({ camera: cameraAt(7), cameraMotion: keys });
  expect(viewWith({}).camera).toEqual(cameraAt(1));
});
