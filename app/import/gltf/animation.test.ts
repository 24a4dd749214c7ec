import { describe, expect, test } from 'vitest';
import { importJson } from '../testing/import-json';
import { readMesh } from '../testing/tiny-files';
import { valueAt } from './keyframes';

const close = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const turnAboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
const pointerTo = (pointer) => ({ path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } });

describe('keyframes', () => {
  const keys = (interpolation, times, values, isRotation = false) => ({
    times: Float32Array.from(times),
    values: Float32Array.from(values),
    interpolation,
    isRotation,
  });

  test.each([
    ['STEP', [1, 1, 3, 3, 7, 7]],
    ['LINEAR', [1, 2, 3, 4, 7, 7]],
  ])('%s meets its keys, and holds the first and the last', (interpolation, expected) => {
    const keyframes = keys(interpolation, [0, 0.1, 0.5], [1, 3, 7]);
    expect([-1, 0.05, 0.1, 0.2, 0.5, 9].flatMap((time) => valueAt(keyframes, time))).toEqual(close(expected));
  });

  test('a cubic spline with the slopes of a cubic is that cubic', () => {
    const keyframes = keys('CUBICSPLINE', [1, 3], [99, 1, 3, 27, 27, 99]);
    expect([0, 1.5, 2.5, 4].flatMap((time) => valueAt(keyframes, time))).toEqual(close([1, 1.5 ** 3, 2.5 ** 3, 27]));
  });

  test('a rotation turns at an even pace, the short way round', () => {
    const keyframes = keys('LINEAR', [0, 1], [...turnAboutZ(0), ...turnAboutZ(160).map((value) => -value)], true);
    expect(valueAt(keyframes, 0.25)).toEqual(close(turnAboutZ(40)));
  });
});

describe('a model at a time', () => {
  const twoAnimations = (g) => ({
    nodes: [{ mesh: 0, translation: [5, 0, 0] }],
    animations: [
      {
        name: 'Slide',
        ...g.animation({ node: 0, path: 'translation' }, [1, 3], g.accessor('VEC3', [0, 0, 0, 2, 0, 0])),
      },
      g.animation({ node: 0, path: 'scale' }, [0, 4], g.accessor('VEC3', [2, 2, 2, 4, 4, 4])),
    ],
  });

  test.each([
    [{}, 6],
    [{ time: 2 }, 2],
    [{ animation: 0 }, 1],
    [{ animation: 1, time: 2 }, 8],
  ])('with %o it reaches to %d', async (choices, reach) => {
    expect((await importJson(twoAnimations, choices)).fileBounds.max[0]).toBeCloseTo(reach);
  });

  test('animations are listed with their times, and one that is not there is refused', async () => {
    expect((await importJson(twoAnimations)).models[0].animations).toEqual([
      { name: 'Slide', start: 1, end: 3 },
      { name: 'Animation 1', start: 0, end: 4 },
    ]);
    await expect(importJson(twoAnimations, { animation: 2 })).rejects.toThrow(/animation/);
  });

  test('a joint turned by normalised integers moves its skin and its camera', async () => {
    const scene = await importJson(
      (g) => {
        const JOINTS_0 = g.accessor('VEC4', new Uint8Array(16));
        const WEIGHTS_0 = g.accessor('VEC4', new Array(16).fill(0.25));
        const turns = g.accessor('VEC4', Int8Array.of(0, 0, 0, 127, 0, 0, 127, 0), { normalized: true });
        return {
          meshes: [{ primitives: [g.square({}, { JOINTS_0, WEIGHTS_0 })] }],
          skins: [{ joints: [1] }],
          cameras: [{ type: 'perspective', perspective: { yfov: 1 } }],
          nodes: [{ mesh: 0, skin: 0 }, { children: [2] }, { camera: 0, translation: [2, 0, 5] }],
          animations: [g.animation({ node: 1, path: 'rotation' }, [0, 1], turns)],
        };
      },
      { time: 0.5 },
    );
    expect(readMesh(scene.meshes[0]).positions.slice(0, 3)).toEqual(close([1, -1, 0]));
    expect(scene.cameras[0].position).toEqual(close([0, 2, 5]));
  });

  test('weights morph only the node that is animated', async () => {
    const scene = await importJson(
      (g) => {
        const targets = [1, 10].map((z) => ({ POSITION: g.accessor('VEC3', [0, 0, z, ...new Array(9).fill(0)]) }));
        const weights = g.accessor('SCALAR', Uint8Array.of(0, 0, 255, 51), { normalized: true });
        return {
          meshes: [{ primitives: [g.square({ targets })] }],
          nodes: [{ mesh: 0 }, { mesh: 0 }],
          animations: [g.animation({ node: 1, path: 'weights' }, [0, 1], weights)],
        };
      },
      { time: 0.5 },
    );
    expect(scene.meshes.map((mesh) => readMesh(mesh).positions[2])).toEqual(close([0, 1.5]));
  });

  test('an animated node that has a matrix keeps the rest of it', async () => {
    const scene = await importJson(
      (g) => ({
        nodes: [{ mesh: 0, matrix: [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 9, 9, 9, 1] }],
        animations: [g.animation({ node: 0, path: 'translation' }, [0], g.accessor('VEC3', [0, 0, 1]))],
      }),
      { time: 0 },
    );
    expect(scene.instances[0].transform).toEqual(close([0, -2, 0, 0, 2, 0, 0, 0, 0, 0, 2, 1]));
  });

  const layers = Object.fromEntries(
    ['transmission', 'sheen', 'clearcoat', 'iridescence', 'anisotropy'].map((name) => [`KHR_materials_${name}`, {}]),
  );
  const [LAYER, LIGHT] = ['/materials/0/extensions/KHR_materials_', '/extensions/KHR_lights_punctual/lights/0'];
  const importPointer = (pointer, type, values) =>
    importJson(
      (g) => ({
        materials: [{ pbrMetallicRoughness: {}, extensions: { ...layers, KHR_materials_ior: { ior: 0 } } }],
        extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', spot: {} }] } },
        cameras: [{ type: 'perspective', perspective: { yfov: 1 } }],
        nodes: [{ mesh: 0, camera: 0, extensions: { KHR_node_visibility: {}, KHR_lights_punctual: { light: 0 } } }],
        animations: [{ name: 'Show', ...g.animation(pointerTo(pointer), [0, 1], g.accessor(type, values)) }],
      }),
      { time: 0.5 },
    );

  test.each([
    ['/materials/0/pbrMetallicRoughness/roughnessFactor', 'SCALAR', [0, 0.5], { materials: [{ roughness: 0.25 }] }],
    ['/materials/0/emissiveFactor', 'VEC3', [0, 0, 0, 1, 0, 1], { materials: [{ emission: [0.5, 0, 0.5] }] }],
    [`${LAYER}transmission/transmissionFactor`, 'SCALAR', [0, 1], { materials: [{ transmission: 0.5 }] }],
    [`${LAYER}sheen/sheenColorFactor`, 'VEC3', [0, 0, 0, 1, 0, 1], { materials: [{ sheenColor: [0.5, 0, 0.5] }] }],
    [`${LAYER}clearcoat/clearcoatRoughnessFactor`, 'SCALAR', [0, 1], { materials: [{ clearcoatRoughness: 0.5 }] }],
    [`${LAYER}iridescence/iridescenceIor`, 'SCALAR', [1, 3], { materials: [{ iridescenceIor: 2 }] }],
    [`${LAYER}anisotropy/anisotropyRotation`, 'SCALAR', [0, 2], { materials: [{ anisotropyRotation: 1 }] }],
    [`${LIGHT}/intensity`, 'SCALAR', [0, 8], { lights: [{ intensity: 4 }] }],
    [`${LIGHT}/color`, 'VEC3', [0, 0, 0, 1, 0, 1], { lights: [{ color: [0.5, 0, 0.5] }] }],
    [`${LIGHT}/spot/outerConeAngle`, 'SCALAR', [0, 1], { lights: [{ outerAngle: 0.5 }] }],
    ['/nodes/0/translation', 'VEC3', [0, 0, 0, 1, 0, 0], { lights: [{ position: [0.5, 0, 0] }] }],
    ['/cameras/0/perspective/yfov', 'SCALAR', [0, Math.PI], { cameras: [{ fovDegrees: expect.closeTo(90) }] }],
    ['/nodes/0/extensions/KHR_node_visibility/visible', 'SCALAR', new Uint8Array(2), { instances: [] }],
  ])('the pointer %s is followed', async (pointer, type, values, expected) => {
    expect(await importPointer(pointer, type, values)).toMatchObject(expected);
  });

  test.each([
    [`${LIGHT}/range`, [0, 1], 'has no effect on'],
    [`${LAYER}ior/ior`, [1, 2], 'has no effect on'],
    ['/materials/7/alphaCutoff', [0, 1], 'has no effect on'],
    ['/materials/__proto__/ior', [0, 1], 'has no effect on'],
    ['/nodes/0/scale', [0, 1], 'has faulty keys for'],
    ['/materials/0/alphaCutoff', [0, NaN], 'has faulty keys for'],
  ])('the pointer %s to %o is reported', async (pointer, values, text) => {
    const { warnings } = await importPointer(pointer, 'SCALAR', values);
    expect(warnings).toEqual([expect.stringContaining(`animation "Show" ${text} "${pointer}"`)]);
  });

  test('a faulty animation does not stop the model from opening', async () => {
    const scene = await importJson(
      () => ({ animations: [{ channels: [{ sampler: 3, target: { path: 'scale' } }] }] }),
      { time: 1 },
    );
    expect(scene.counts.triangles).toBe(2);
    expect(scene.warnings).toEqual([expect.stringContaining('animation 0 is left out')]);
  });
});
