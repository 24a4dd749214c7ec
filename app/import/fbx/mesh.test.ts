import { describe, expect, test } from 'vitest';
import { ENCODINGS } from './testing/encode-fbx';
import { TRIANGLE, TinyFbx, cornersOf, doubles, importFbx, ints, layer } from './testing/tiny-fbx';

/** Two triangles that meet at a right angle along the X axis, facing +Z and +Y. */
const FOLD = [
  doubles('Vertices', [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1]),
  ints('PolygonVertexIndex', [0, 1, ~2, 1, 0, ~3]),
  ints('Edges', [0, 1, 2, 4, 5]),
];
const moved = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];

describe.each(ENCODINGS)('$label', ({ encode }) => {
  const open = (file) => importFbx(encode(file.records()));
  const openMesh = (...records) => {
    const file = new TinyFbx();
    file.mesh('a', {}, records);
    return open(file);
  };

  test.each([
    ['ByPolygonVertex', 'Direct', [], [0, 1, 2, 3, 4, 5]],
    ['ByPolygonVertex', 'IndexToDirect', [5, 4, 3, 2, 1, 0], [5, 4, 3, 2, 1, 0]],
    ['ByVertice', 'Direct', [], [0, 1, 2, 1, 0, 3]],
    ['ByVertex', 'Index', [6, 5, 4, 3], [6, 5, 4, 5, 6, 3]],
    ['ByPolygon', 'Direct', [], [0, 0, 0, 1, 1, 1]],
    ['ByPolygon', 'IndexToDirect', [4, 2], [4, 4, 4, 2, 2, 2]],
    ['AllSame', 'IndexToDirect', [3], [3, 3, 3, 3, 3, 3]],
  ])('maps a layer %s, %s', async (mapping, reference, indices, expected) => {
    const uvs = doubles(
      'UV',
      [0, 1, 2, 3, 4, 5, 6].flatMap((u) => [u, 0]),
    );
    const scene = await openMesh(...FOLD, layer('UV', mapping, reference, uvs, ints('UVIndex', indices)));
    expect(cornersOf(scene).uv0.map(([u]) => u)).toEqual(expected);
  });

  test('keeps stored normals, and reports a mapping that it does not know', async () => {
    const normals = doubles('Normals', [0.6, 0, 0.8]);
    expect(cornersOf(await openMesh(...TRIANGLE, layer('Normal', 'AllSame', 'Direct', normals))).normals[2]).toEqual([
      0.6, 0, 0.8,
    ]);
    expect((await openMesh(...TRIANGLE, layer('Normal', 'ByLuck', 'Direct', normals))).warnings).toEqual([
      'Mesh "a": its normals are ignored, since their mapping, "ByLuck", is not known.',
    ]);
  });

  test.each([
    ['ByPolygon', [1, 1], true],
    ['ByPolygon', [1, 2], false],
    ['ByEdge', [1, 0, 0, 0, 0], true],
    ['ByEdge', [0, 1, 1, 1, 1], false],
  ])('smooths %s by %j', async (mapping, values, isSmooth) => {
    const scene = await openMesh(...FOLD, layer('Smoothing', mapping, 'Direct', ints('Smoothing', values)));
    expect(cornersOf(scene).normals[0] ?? [0, 0, 1]).toEqual(isSmooth ? [0, 0.7071, 0.7071] : [0, 0, 1]);
  });

  test('gives each face of any size its material, and the first to a stray', async () => {
    const file = new TinyFbx();
    const { model } = file.mesh('a', {}, [
      doubles('Vertices', [0, 0, 0, 2, 0, 0, 2, 2, 0, 1, 1, 0, 0, 2, 0]),
      ints('PolygonVertexIndex', [0, 1, 2, 3, ~4, 0, 1, 2]),
      layer('Material', 'ByPolygon', 'IndexToDirect', ints('Materials', [1, -1])),
    ]);
    for (const name of ['red', 'blue']) file.link(file.add('Material', name, ''), model);
    const scene = await open(file);
    expect(cornersOf(scene).materials).toEqual(['blue', 'blue', 'blue', 'red']);
    expect(scene.warnings).toEqual(['Mesh "a": the first material stands in on 1 face with none.']);
  });

  test('reads vertex colours as sRGB, unless they are all black', async () => {
    const painted = (rgba) => openMesh(...TRIANGLE, layer('Color', 'AllSame', 'Direct', doubles('Colors', rgba)));
    expect(cornersOf(await painted([1, 0.5, 0, 0])).colors[0]).toEqual([1, 0.214, 0, 1]);
    expect(cornersOf(await painted([0, 0, 0, 1])).colors).toEqual([]);
  });

  test('a skin follows its bones by their weights, with its normals', async () => {
    const file = new TinyFbx();
    const normals = layer('Normal', 'AllSame', 'Direct', doubles('Normals', [0, 0, 1]));
    const { geometry } = file.mesh('a', { 'Lcl Translation': [3, 0, 0] }, [...TRIANGLE, normals]);
    const skin = file.link(file.add('Deformer', '', 'Skin'), geometry);
    const bind = (bone, matrix, vertices, weights) => {
      const records = [matrix, ints('Indexes', vertices), doubles('Weights', weights)];
      file.link(file.node('bone', bone), file.link(file.add('Deformer', '', 'Cluster', {}, records), skin));
    };
    bind({ 'Lcl Rotation': [90, 0, 0] }, doubles('Transform', moved(3)), [1, 2, 99], [1, 0.5, 1]);
    bind({ 'Lcl Translation': [1, 4, 0] }, doubles('TransformLink', moved(1)), [1], [3]);
    const corners = cornersOf(await open(file));
    expect(corners.positions).toEqual([
      [3, 0, 0],
      [4, 3, 0],
      [3, 0, 1],
    ]);
    expect([corners.normals[0], corners.normals[2]]).toEqual([
      [0, 0, 1],
      [0, -1, 0],
    ]);
  });

  function morphed(percent, shapes, fullWeights, mesh = TRIANGLE) {
    const file = new TinyFbx();
    const deformer = file.link(file.add('Deformer', '', 'BlendShape'), file.mesh('a', {}, mesh).geometry);
    const records = [['DeformPercent', [percent]], doubles('FullWeights', fullWeights)];
    const channel = file.link(file.add('Deformer', '', 'BlendShapeChannel', {}, records), deformer);
    for (const offset of shapes) {
      file.link(file.add('Geometry', '', 'Shape', {}, [ints('Indexes', [2]), doubles('Vertices', offset)]), channel);
    }
    return file;
  }

  test.each([
    [0, 0],
    [25, 2],
    [75, 7],
    [150, 16],
    [-25, -2],
  ])('in-between shapes at %i percent', async (percent, z) => {
    const scene = await open(
      morphed(
        percent,
        [
          [0, 0, 4],
          [0, 0, 10],
        ],
        [50, 100],
      ),
    );
    expect(cornersOf(scene).positions[2]).toEqual([0, 1, z]);
  });

  test("Blender's full weights are for each vertex", async () => {
    const file = morphed(50, [[0, 0, 8]], [25]);
    file.creator = 'Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.13';
    expect(cornersOf(await open(file)).positions[2]).toEqual([0, 1, 1]);
  });

  test('a shape turns the normals, and creases stay', async () => {
    const normals = layer('Normal', 'ByPolygon', 'Direct', doubles('Normals', [0, 0, 1, 0, 1, 0]));
    const smooth = layer('Normal', 'AllSame', 'Direct', doubles('Normals', [0, 0.6, 0.8]));
    const normalOf = async (stored) =>
      cornersOf(await open(morphed(100, [[0, 0, -1]], [100], [...FOLD, stored]))).normals[0];
    expect((await normalOf(normals)) ?? [0, 0.7071, 0.7071]).toEqual([0, 0.7071, 0.7071]);
    expect((await normalOf(smooth))[1]).toBeGreaterThan(0.85);
  });
});
