import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { IDENTITY, compose, multiply, translation } from '../document/affine';
import { normalize, subtract } from '../document/vector-math';
import { difference } from './testing/render';
import { TinyScene } from './testing/round-trip';
import { writeGlb } from './write-glb';

const near = (value) => {
  if (typeof value === 'number') return expect.closeTo(value, 8);
  if (Array.isArray(value)) return value.map(near);
  return typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, near(each)]))
    : value;
};
const transformsOf = ({ instances, origin }) =>
  Object.fromEntries(instances.map(({ id, transform }) => [id, multiply(translation(origin), transform)]));

function sceneOf(placements) {
  const tiny = new TinyScene();
  const [mesh, materials] = [tiny.mesh(), [tiny.material()]];
  for (const [id, transform = IDENTITY] of placements) tiny.place({ id, mesh, materials, transform });
  return tiny;
}

describe('the hierarchy', () => {
  const TRANSFORMS = {
    turned: compose([1, 2, 3], [0.1, 0.5, -0.3, 0.8], [2, 2, 2]),
    halfTurned: compose([0, 0, 0], [1, 0, 0, 0], [1, 1, 1]),
    stretched: compose([1, 0, 0], [0.4, 0.1, 0.2, 0.5], [1, 2, 3]),
    mirrored: compose([0, 1, 0], [0.4, 0.1, 0.2, 0.5], [1, -1, 1]),
    sheared: [1, 0.5, 0.2, 1, 0, 1, -0.7, 2, 0.3, 0, -1, 3],
    flat: compose([0, 0, 1], [0.3, 0.1, 0.2, 0.5], [1, 0, 2]),
    shadow: [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0],
    line: [1, 2, 3, 0, 2, 4, 6, 0, 0, 0, 0, 0],
    point: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    barelyMoved: compose([2e-6, 0, 0], [3e-6, 0, 0, 1], [1, 1, 1]),
  };

  test('keeps every kind of transform under every other, with its id', async () => {
    const all = Object.entries(TRANSFORMS);
    const below = (parent) =>
      all.flatMap(([name, own]) => [
        [`${parent}/${name}`, own],
        [`${parent}/group/${name}`, own],
      ]);
    const tiny = sceneOf([...all.flatMap(([name]) => below(name)), ...all]);
    const { reopened, json } = await tiny.export();
    expect(transformsOf(reopened)).toEqual(near(transformsOf(tiny.scene)));
    expect(json.meshes).toHaveLength(1);
  });

  test('a plain mirror is a negative scale on its own axis', async () => {
    const { json } = await sceneOf([['a', compose([0, 0, 0], [0, 0, 0, 1], [-1, 1, 1])]]).export();
    expect(json.nodes).toEqual([{ name: 'a', mesh: 0, scale: [-1, 1, 1] }]);
  });

  test('keeps escaped names and the numbers of namesakes', async () => {
    const ids = ['a/b#2/c', 'a/b#3', 'a/b', 'a/x%2Fy %231 %5Bz] 5%25', 'a#2'];
    const tiny = sceneOf(ids.map((id, index) => [id, translation([index, 0, 0])]));
    const { reopened, json } = await tiny.export();
    expect(transformsOf(reopened)).toEqual(near(transformsOf(tiny.scene)));
    expect(json.nodes.map(({ name }) => name)).toEqual(['a', 'b', 'b', 'c', 'b', 'x/y #1 [z] 5%', 'a']);
  });

  test('names further models and copies readably', async () => {
    const ids = ['leg', 'leg[copy 1]', 'leg#2[3][copy 1]', '[chair.obj#2][copy 2]/seat', '/'];
    const { reopened } = await sceneOf(ids.map((id) => [id])).export();
    expect(reopened.instances.map(({ id }) => id)).toEqual([
      'leg',
      'leg (copy 1)',
      'leg (3) (copy 1)',
      'chair.obj (copy 2)/seat',
      'Object',
    ]);
  });

  test('puts the origin back on the top nodes', async () => {
    const tiny = sceneOf([
      ['site/hut', translation([0.125, 0, 0])],
      ['mast', TRANSFORMS.sheared],
    ]);
    tiny.scene.origin = [5e5, 100, -4e6];
    const { reopened, json } = await tiny.export();
    expect(transformsOf(reopened)).toEqual(near(transformsOf(tiny.scene)));
    expect(json.nodes.slice(0, 2).map((node) => node.translation)).toEqual([tiny.scene.origin, [0.125, 0, 0]]);
  });
});

describe('lights', () => {
  const common = { color: [1, 0.5, 0.25], intensity: 20 };
  const [position, direction] = [
    [0, 1.8, 2.4],
    [0, -0.6, -0.8],
  ];
  const area = { position, direction, up: [0.8, 0.48, -0.36], width: 0.3, height: 0.1 };
  const LIGHTS = [
    { type: 'point', position, radius: 0.2 },
    { type: 'directional', direction: [0, -1, 0], angularRadius: 0.1 },
    { type: 'spot', position, direction, radius: 0.1, innerAngle: 0.2, outerAngle: 0.4 },
    { type: 'spot', position, direction, radius: 0, innerAngle: 0.3, outerAngle: 0.3 },
    { type: 'rectangle', ...area },
    { type: 'disc', ...area },
  ].map((light, index) => ({ ...common, ...light, id: `rig/Lamp ${index}`, name: `Lamp ${index}` }));

  test('come back as they were, also under a mirrored object', async () => {
    const tiny = sceneOf([['rig', compose([1, 0, 0], [0.1, 0.2, 0.3, 0.9], [-2, 2, 2])]]);
    tiny.scene.lights = LIGHTS;
    expect((await tiny.export()).reopened.lights).toEqual(near(LIGHTS));
  });

  test.each(LIGHTS.slice(-2))('a $type is as bright to other programs', async (light) => {
    const tiny = sceneOf([['wall']]);
    tiny.scene.lights = [{ ...light, color: [40, 20, 10] }];
    const others = await (await tiny.export()).asOthersSeeIt();
    expect(others.lights[0].type).toBe('spot');
    expect(await difference(tiny.scene, others)).toBeLessThan(0.08);
  });
});

test('cameras keep their order, pose and projection', async () => {
  const tiny = sceneOf([['wall']]);
  tiny.scene.cameras = [
    { position: [0, 3, 4], target: [0, 0, 0], up: [0, 0.8, -0.6], fovDegrees: 50, apertureRadius: 0.01 },
    { position: [0, 5, 0], target: [0, 0, 0], up: [1, 0, 0], fovDegrees: 35, orthographicHeight: 3 },
  ];
  tiny.scene.cameraNames = ['Hero'];
  const { reopened, warnings, json } = await tiny.export();
  expect(json.cameras.map(({ name }) => name)).toEqual(['Hero', 'Camera 2']);
  const viewOf = ({ position, target, up, fovDegrees, orthographicHeight = 0 }) => [
    ...[position, normalize(subtract(target, position)), up],
    ...[fovDegrees, orthographicHeight],
  ];
  expect(reopened.cameras.map(viewOf)).toEqual(near(tiny.scene.cameras.map(viewOf)));
  expect(warnings).toEqual([expect.stringContaining('Depth of field')]);
});

test('progress rises to 1', async () => {
  const { scene, path } = sceneOf([['wall']]);
  const seen = [];
  await writeGlb(path, scene, (fraction) => seen.push(fraction));
  expect(seen).toEqual(seen.toSorted());
  expect(seen.at(-1)).toBe(1);
});

describe('it refuses', () => {
  test('a scene with no objects', async () => {
    const { scene, path } = sceneOf([]);
    await expect(writeGlb(path, scene)).rejects.toThrow('no objects');
    expect(existsSync(path)).toBe(false);
  });

  test('a scene that is too large, from its headers alone', async () => {
    const { scene, path } = sceneOf([['wall']]);
    const header = readFileSync(scene.meshes[0].file);
    header.writeUInt32LE(100_000_000, 8);
    writeFileSync(scene.meshes[0].file, header);
    await expect(writeGlb(path, scene)).rejects.toThrow(/too large.*3\.2 GB.*2\.1 GB/);
  });

  test.each([
    ['gone', (file) => rmSync(file), 'Cannot read'],
    ['cut short', (file) => writeFileSync(file, readFileSync(file).subarray(0, 80)), 'damaged'],
  ])('a cache file that is %s, and leaves the old file', async (_, spoil, message) => {
    const { scene, path } = sceneOf([['wall']]);
    writeFileSync(path, 'old');
    spoil(scene.meshes[0].file);
    await expect(writeGlb(path, scene)).rejects.toThrow(message);
    expect(readFileSync(path, 'utf8')).toBe('old');
  });
});
