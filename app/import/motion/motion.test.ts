import { existsSync, readdirSync, rmSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { transformPoint } from '../../document/affine';
import { omit } from '../../document/fields';
import { betweenKeys } from '../../document/motion';
import { importScene } from '../import-models';
import { scratchFolder } from '../testing/tiny-files';
import { TinyGltf } from '../testing/tiny-gltf';
import { outlineOf } from './pose-files';

const near = (values) => values.map((value) => expect.closeTo(value, 4));
const cornersOf = (file) => [...outlineOf({ file: { file } }).marks];

function model(name, bytes) {
  const { write, cacheDirectory } = scratchFolder();
  const path = write(name, bytes);
  const at = (time, shutterSeconds, more) => importScene(path, { cacheDirectory, time, shutterSeconds, ...more });
  return { at, cacheDirectory, write };
}

/** The first of its nodes is animated over two seconds. */
function animated(path, type, values, json = {}) {
  const gltf = new TinyGltf();
  const output = gltf.accessor(type, values.flat());
  const times = values.map((_, key) => (2 * key) / (values.length - 1));
  const nodes = [
    { mesh: 0, name: 'mover' },
    { mesh: 0, name: 'post' },
  ];
  return gltf.text({ nodes, animations: [gltf.animation({ node: 0, path }, times, output)], ...json });
}

const SLIDE = [
  [0, 0, 0],
  [4, 0, 0],
];
const sliding = (json) => model('a.gltf', animated('translation', 'VEC3', SLIDE, json));

/** One turn a second. */
function spinning() {
  const quarters = Array.from({ length: 9 }, (_, key) => (key * Math.PI) / 4);
  const turns = quarters.map((half) => [0, 0, Math.sin(half), Math.cos(half)]);
  return model('a.gltf', animated('rotation', 'VEC4', turns));
}

const usda = (body) => model('a.usda', `#usda 1.0\n(\nmetersPerUnit = 1\ntimeCodesPerSecond = 1\n)\n${body}`);

const QUAD = 'int[] faceVertexCounts = [4]\nint[] faceVertexIndices = [0, 1, 2, 3]';
const square = (x = 0, corner = '1, 1') => `[(${x}, 0, 0), (${x + 1}, 0, 0), (${corner}, 0), (${x}, 1, 0)]`;
const mesh = (body) => `def Mesh "sheet" {\n${body}\n}`;

test('a straight move has two keys, and all else is as with no blur', async () => {
  const { at } = sliding();
  const [sharp, blurred] = [await at(1), await at(1, 0.5)];
  const [mover, post] = blurred.instances;
  expect(mover.motion.map((key) => key[3])).toEqual([1.5, 2.5]);
  expect({ ...omit(blurred, ['shutterSeconds']), instances: [omit(mover, ['motion']), post] }).toEqual(sharp);
  expect(await at(1, 0)).toEqual(sharp);
});

test.each([
  [0.005, 2],
  [0.05, 5],
  [0.5, 17],
])('a turn over %s s has %i keys, which keep to the circle', async (seconds, count) => {
  const { instances, warnings } = await spinning().at(1, seconds);
  const { motion } = instances[0];
  expect([motion.length, warnings]).toEqual([count, []]);
  for (let share = 0; share <= 1; share += 0.07) {
    const angle = 2 * Math.PI * seconds * (share - 0.5);
    const [x, y] = transformPoint(betweenKeys(motion, share), [1, 0, 0]);
    expect(Math.hypot(x - Math.cos(angle), y - Math.sin(angle))).toBeLessThan(0.005);
  }
});

test('whole turns between keys are not taken for standing still, and the report says that keys are too few', async () => {
  const { instances, warnings } = await spinning().at(1, 2);
  expect([instances[0].motion.length, warnings]).toEqual([17, [expect.stringMatching(/"mover": it moves too fast/)]]);
});

test("at a clip's end the move stops, and past it nothing moves", async () => {
  const { at } = sliding();
  expect((await at(2, 0.5)).instances[0].motion.map((key) => key[3])).toEqual([3.5, 4, 4]);
  expect((await at(3, 0.5)).instances).toEqual((await at(3)).instances);
});

test('a model as it was saved blurs only if that is how its clip starts', async () => {
  expect((await sliding().at(undefined, 0.5)).instances[0].motion.map((key) => key[3])).toEqual([0, 0, 0.5]);
  const { instances, warnings } = await sliding({ nodes: [{ mesh: 0, translation: [0, 7, 0] }] }).at(undefined, 0.5);
  expect([instances[0].motion, instances[0].transform[7]]).toEqual([undefined, 7]);
  expect(warnings).toEqual([expect.stringContaining('once a time is chosen')]);
});

test("keys are in the scene's space of the frame's own time", async () => {
  const { at } = sliding({ nodes: [{ mesh: 0 }, { translation: [5000, 0, 0], children: [0] }] });
  const { origin, instances } = await at(1, 0.5, { unit: 'cm' });
  expect([origin[0], ...instances[0].motion.map((key) => key[3])]).toEqual(near([50.02, -0.005, 0.005]));
});

test('only the cameras that move have keys', async () => {
  const cameras = [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }];
  const nodes = [{ camera: 0 }, { camera: 0 }, { mesh: 0, translation: [0, 0, -5] }];
  const { cameraMotions, instances } = await sliding({ cameras, nodes }).at(1, 0.5);
  expect(cameraMotions.map((keys) => keys?.map(({ position }) => position[0]))).toEqual([[1.5, 2.5], undefined]);
  expect(instances[0].motion).toBeUndefined();
});

test('a morph gives poses, which its instances share', async () => {
  const gltf = new TinyGltf();
  const targets = [{ POSITION: gltf.accessor('VEC3', [0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0]) }];
  const [first, second] = [0, 1].map((node) =>
    gltf.animation({ node, path: 'weights' }, [0, 2], gltf.accessor('SCALAR', [0, 1])),
  );
  const animations = [{ ...first, channels: [...first.channels, ...second.channels] }];
  const meshes = [{ primitives: [gltf.square({ targets })] }];
  const { at } = model('a.gltf', gltf.text({ meshes, animations, nodes: [{ mesh: 0 }, { mesh: 0 }] }));
  const [blurred, sharp, ...ends] = [await at(1, 1), await at(1), await at(0.5), await at(1.5)];
  const poses = ends.map((end) => end.meshes[0].file);
  expect(blurred.meshes).toEqual([{ ...sharp.meshes[0], id: blurred.instances[1].mesh, poses }]);
  expect(blurred.instances[0]).toEqual({ ...sharp.instances[0], mesh: blurred.meshes[0].id });
  expect(new Set([sharp, blurred, await at(1, 0.5)].map((scene) => scene.meshes[0].id)).size).toBe(3);
});

test('poses that are each recentred come into one space', async () => {
  const points = `point3f[] points.timeSamples = { 0: ${square(100, '101, 1')}, 2: ${square(108, '109, 1')} }`;
  const { meshes, instances } = await usda(mesh(`${QUAD}\n${points}`)).at(1, 1);
  const [{ file, poses }] = meshes;
  expect([...poses, file].map((pose) => cornersOf(pose)[0])).toEqual([-2.5, 1.5, -0.5]);
  expect(instances[0].motion).toBeUndefined();
});

test('a quad that bends inwards keeps its diagonal', async () => {
  const points = `point3f[] points.timeSamples = { 0: ${square()}, 2: [(0, 0, 0), (0.3, 0.7, 0), (1, 1, 0), (0, 1, 0)] }`;
  const { poses } = (await usda(mesh(`${QUAD}\n${points}`)).at(1, 2)).meshes[0];
  expect(poses.map((pose) => cornersOf(pose).slice(0, 9))).toEqual([
    [0, 0, 0, 1, 0, 0, 1, 1, 0],
    near([0, 0, 0, 0.3, 0.7, 0, 1, 1, 0]),
  ]);
});

const USD_SLIDE = `double3 xformOp:translate.timeSamples = { 0: (0, 0, 0), 2: (4, 0, 0) }
uniform token[] xformOpOrder = ["xformOp:translate"]
point3f[] points = ${square()}`;

test('of a mesh whose triangles change, only the transform blurs', async () => {
  const faces = 'int[] faceVertexCounts = [3]\nint[] faceVertexIndices.timeSamples = { 0: [0, 1, 2], 1.2: [0, 2, 3] }';
  const { meshes, instances, warnings } = await usda(mesh(`${faces}\n${USD_SLIDE}`)).at(1, 1);
  expect([meshes[0].poses, instances[0].motion.map((key) => key[3])]).toEqual([undefined, [1, 3]]);
  expect(warnings).toEqual([expect.stringContaining('only its transform blurs')]);
});

test('an object that goes waits where it was last, and one that has yet to come is not there', async () => {
  const visibility = 'token visibility.timeSamples = { 0: "inherited", 1.26: "invisible", 1.9: "inherited" }';
  const { at } = usda(mesh(`${QUAD}\n${USD_SLIDE}\n${visibility}`));
  const { instances, report } = await at(1, 1);
  expect(instances[0].motion.map((key) => key[3])).toEqual([1, 1.5, 2, 2.5, 2.5]);
  expect(report).toContainEqual(expect.objectContaining({ text: expect.stringContaining('comes or goes') }));
  expect((await at(1.8, 1)).instances).toEqual([]);
});

test('motion is cached, outlasts trimming, and is read again if a pose or the file has changed', async () => {
  const text = (x) => `${QUAD}\npoint3f[] points.timeSamples = { 0: ${square()}, 2: ${square(0, `${x}, 1`)} }`;
  const { at, cacheDirectory, write } = usda(mesh(text(2)));
  const stages = [];
  const blurred = () => at(1, 1, { cacheLimitBytes: 1, onProgress: ({ stage }) => stages.push(stage) });
  const { poses } = (await blurred()).meshes[0];
  expect([stages.splice(0).filter((stage) => stage === 'Reading motion').length, ...poses.map(existsSync)]).toEqual([
    4,
    true,
    true,
  ]);
  // The two records, the mesh and its poses. The probe's mesh has gone.
  expect(readdirSync(cacheDirectory)).toHaveLength(5);
  await blurred();
  expect(stages).not.toContain('Reading motion');
  rmSync(poses[0]);
  expect((await blurred()).meshes[0].poses.every(existsSync)).toBe(true);
  write('a.usda', `#usda 1.0\n(\ntimeCodesPerSecond = 1\n)\n${mesh(text(3))}`);
  expect((await blurred()).meshes[0].poses).not.toEqual(poses);
});

test('a model in an archive moves too', async () => {
  const { at } = model('a.zip', zipSync({ 'inner/a.gltf': strToU8(animated('translation', 'VEC3', SLIDE)) }));
  expect((await at(1, 0.5)).instances[0].motion).toHaveLength(2);
});
