import { describe, expect, test } from 'vitest';
import { readMesh } from '../testing/tiny-files';
import { ENCODINGS } from './testing/encode-fbx';
import { TinyFbx, cornersOf, doubles, importFbx, ints } from './testing/tiny-fbx';

const keys = (flags, tangents = [0, 0, 0, 0]) => [
  ints('KeyAttrFlags', [flags]),
  ints('KeyAttrRefCount', [9]),
  ['KeyAttrDataFloat', [Float32Array.from(tangents)]],
];
const beyond = (side, type, count = -1) => [
  [
    `${side}-Extrapolation`,
    [],
    [
      ['Type', [type]],
      ['Repetition', [count]],
    ],
  ],
];
const RIGHT_WEIGHT_OF_ONE = new Float32Array(Uint32Array.of(10_000).buffer)[0];

describe.each(ENCODINGS)('$label', ({ encode }) => {
  const positions = async (file, choices) => cornersOf(await importFbx(encode(file.records()), choices)).positions;

  test('stacks that move something are listed, and posed only when chosen', async () => {
    const file = new TinyFbx();
    const { model } = file.mesh('a', { 'Lcl Translation': [7, 1, 0] });
    file.stack('empty', 1);
    file.animate(file.stack('walk', 1)[0], model, 'Lcl Translation', [0, 2]);
    file.animate(file.stack('run', 2)[0], model, 'Lcl Translation', [4, 8, 16]);
    expect((await importFbx(encode(file.records()))).models[0].animations).toEqual([
      { name: 'walk', start: 0, end: 1 },
      { name: 'run', start: 0, end: 2 },
    ]);
    expect((await positions(file, {}))[0]).toEqual([7, 1, 0]);
    expect((await positions(file, { time: 0.5 }))[0]).toEqual([1, 1, 0]);
    expect((await positions(file, { animation: 1 }))[0]).toEqual([4, 1, 0]);
    expect((await positions(file, { animation: 1, time: 1.5 }))[0]).toEqual([12, 1, 0]);
  });

  test.each([
    ['stepped keys', keys(0x2), 0.5, 0],
    ['keys that step early', keys(0x102), 0.5, 4],
    ['stated tangents', keys(0x408, [8, 0, 0, 0]), 0.5, 3],
    ['a weighted tangent', keys(0x1000408, [0, 0, RIGHT_WEIGHT_OF_ONE, 0]), 0.75, 2],
    ['automatic tangents', keys(0x2108), 0.5, 2.125],
    ['clamped automatic tangents', keys(0x6108), 0.5, 1.625],
    ['the last key held', [], 9, 6],
    ['a repeat', beyond('Post', 'R'), 2.5, 2],
    ['a repeat that builds up', beyond('Post', 'A'), 4.5, 14],
    ['a repeat that ends', beyond('Post', 'A', 1), 9, 12],
    ['a mirror', beyond('Post', 'M'), 2.5, 5],
    ['a slope before the start', beyond('Pre', 'K'), -1, -4],
  ])('a curve with %s', async (_, records, time, x) => {
    const file = new TinyFbx();
    file.animate(file.stack('s', 2)[0], file.mesh('a').model, 'Lcl Translation', [0, 4, 6], records);
    expect((await positions(file, { time }))[0][0]).toBe(x);
  });

  test.each([
    ['adds', 'Lcl Translation', { Weight: 50 }, [2, 8], [6, 1, 0]],
    ['overrides', 'Lcl Translation', { BlendMode: 1 }, [2, 8], [8, 1, 0]],
    ['fades in', 'Lcl Translation', { BlendMode: 2, Weight: 25 }, [2, 8], [3.5, 1, 0]],
    ['is muted', 'Lcl Translation', { Mute: 1 }, [2, 8], [2, 1, 0]],
    ['turns further', 'Lcl Rotation', { Weight: 50 }, [45, 90], [0, 0, 1]],
  ])('a layer that %s', async (_, property, settings, values, unitY) => {
    const file = new TinyFbx();
    const { model } = file.mesh('a');
    file.stack('s', 1, [{}, settings]).forEach((layer, level) => file.animate(layer, model, property, [values[level]]));
    expect((await positions(file, { time: 0 }))[2]).toEqual(unitY);
  });

  test('a curve drives a blend shape', async () => {
    const file = new TinyFbx();
    const deformer = file.link(file.add('Deformer', '', 'BlendShape'), file.mesh('a').geometry);
    const channel = file.link(file.add('Deformer', '', 'BlendShapeChannel'), deformer);
    file.link(file.add('Geometry', '', 'Shape', {}, [ints('Indexes', [0]), doubles('Vertices', [0, 0, 4])]), channel);
    file.animate(file.stack('s', 1)[0], channel, 'DeformPercent', [0, 100]);
    expect((await positions(file, { time: 0.25 }))[0]).toEqual([0, 0, 1]);
    const { poses } = (await importFbx(encode(file.records()), { time: 0.5, shutterSeconds: 0.5 })).meshes[0];
    expect(poses.map((pose) => readMesh({ file: pose }).positions[2])).toEqual([1, 3]);
  });

  test('a curve blurs what it moves', async () => {
    const file = new TinyFbx();
    file.animate(file.stack('s', 1)[0], file.mesh('a').model, 'Lcl Translation', [0, 4]);
    const { instances, metresPerUnit } = await importFbx(encode(file.records()), { time: 0.5, shutterSeconds: 0.5 });
    expect(instances[0].motion.map((key) => key[3])).toEqual([metresPerUnit, 3 * metresPerUnit]);
  });
});
