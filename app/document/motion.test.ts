import { expect, test } from 'vitest';
import { IDENTITY, transformPoint, translation } from './affine';
import { movedCamera } from './camera';
import { editedScene } from './edits/edited-scene';
import { NO_EDITS } from './edits/edits';
import { betweenKeys } from './motion';
import { cameraMotionOf, followedCamera } from './motion-camera';
import { spinOf, spun } from './motion-spin';
import { cachePathsOf } from './scene';

const SETTINGS = { motionBlur: true, shutter: 0.5, framesPerSecond: 25, turntableSeconds: 2 };
const CAMERA = { position: [1, 0, 9], target: [1, 5, 2], up: [0, 1, 0], fovDegrees: 35 };
const POST = { id: 'post', mesh: 'm', materials: [], transform: IDENTITY };
const MOVER = { ...POST, id: 'mover', motion: [translation([-1, 0, 0]), translation([1, 0, 0])] };

test('a turntable turns by its share of the shutter, unless something switches it off', () => {
  expect(spinOf(SETTINGS, CAMERA)).toEqual({ x: 1, z: 2, degrees: expect.closeTo(3.6) });
  for (const off of [{ motionBlur: false }, { shutter: 0 }, { turntableSeconds: 0 }])
    expect(spinOf({ ...SETTINGS, ...off }, CAMERA)).toBeUndefined();
  const instances = [POST];
  expect(spun(instances, undefined)).toBe(instances);
});

test.each([3, 30, 80])("a spin of %i degrees goes over an object's own motion", (degrees) => {
  const instances = [POST, MOVER];
  const spin = { x: 1, z: 2, degrees };
  const turning = spun(instances, spin);
  expect(spun(instances, { ...spin })).toBe(turning);
  expect(turning[0].motion).toHaveLength({ 3: 2, 30: 9, 80: 17 }[degrees]);
  turning.forEach(({ motion }, speed) => {
    for (let share = 0; share <= 1; share += 0.07) {
      const [dx, dz, angle] = [speed * (2 * share - 1) - 1, -2, ((share - 0.5) * degrees * Math.PI) / 180];
      const [x, , z] = transformPoint(betweenKeys(motion, share), [0, 0, 0]);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      expect(Math.hypot(x - 1 - (cos * dx + sin * dz), z - 2 - (cos * dz - sin * dx))).toBeLessThan(0.008);
    }
  });
});

test('a pose and a copy carry the motion along', () => {
  const scene = { meshes: [], textures: [], materials: [], instances: [MOVER], origin: [0, 0, 0] };
  const edits = {
    ...{ ...NO_EDITS, copies: [{ path: 'twin', of: 'mover' }] },
    objects: [{ path: 'mover', move: [0, 3, 0] }],
  };
  expect(editedScene({ scene }, edits).instances.map(({ motion }) => motion)).toEqual([
    [translation([-1, 3, 0]), translation([1, 3, 0])],
    MOVER.motion,
  ]);
});

test("a view moves with the file's camera that it looks through, and with no other", () => {
  const [fixed, later] = [movedCamera(CAMERA, [0, 7, 0]), movedCamera(CAMERA, [4, 0, 0])];
  const from = { cameras: [fixed, CAMERA], cameraMotions: [null, [CAMERA, later]], origin: [0, 0, 0] };
  const to = { cameras: [movedCamera(fixed, [-2, 0, 0]), later], origin: [2, 0, 0] };
  const [zoomed, aside] = [{ ...CAMERA, fovDegrees: 10 }, movedCamera(CAMERA, [0.01, 0, 0])];
  const views = [zoomed, fixed, aside];
  expect(views.map((view) => cameraMotionOf(from, view))).toEqual([[CAMERA, later], undefined, undefined]);
  expect(views.map((view) => followedCamera(view, from, to))).toEqual([
    { ...later, fovDegrees: 10 },
    undefined,
    undefined,
  ]);
});

test("a scene's files include its poses", () => {
  expect(cachePathsOf({ meshes: [{ file: 'a', poses: ['b', 'c'] }], textures: [{ file: 'd' }] })).toEqual([...'abcd']);
});
