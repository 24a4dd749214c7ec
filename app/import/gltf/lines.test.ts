import { expect, test } from 'vitest';
import { importJson } from '../testing/import-json';
import { strandsOf } from '../testing/import-strands';
import { boundsOf } from '../testing/tiny-usd';

const [LINES, LINE_LOOP, LINE_STRIP] = [1, 2, 3];
const at = (g, xs) =>
  g.accessor(
    'VEC3',
    xs.flatMap((x) => [x, x % 2, 0]),
  );
const lines = (g, mode, xs, indices, attributes = {}) => ({
  mode,
  attributes: { POSITION: at(g, xs), ...attributes },
  indices: indices && g.accessor('SCALAR', Uint16Array.from(indices)),
});
const meshOf = (...primitives) => ({ meshes: [{ primitives }] });
const xsOf = (scene) => strandsOf(scene).map(({ positions }) => positions.map(([x]) => x).join(''));

test.each([
  ['a strip', LINE_STRIP, [0, 1, 2], undefined, ['012']],
  ['a loop', LINE_LOOP, [0, 1, 2], [2, 0, 1], ['2012']],
  ['a loop that is closed already', LINE_LOOP, [0, 1, 2], [0, 1, 2, 0], ['0120']],
  ['lines that share vertices', LINES, [0, 1, 2, 3, 4], [1, 2, 3, 4, 0, 1], ['34', '012']],
  ['lines that repeat positions', LINES, [0, 1, 1, 2, 3, 4], undefined, ['012', '34']],
])('%s', async (_, mode, xs, indices, strands) => {
  const scene = await importJson((g) => meshOf(lines(g, mode, xs, indices)));
  expect([xsOf(scene), scene.warnings]).toEqual([strands, []]);
  expect(scene).toMatchObject({ instances: [{ id: 'node' }], materials: [{ metallic: 0 }] });
});

test('lines keep their radii, colours, UVs and material, and part where the colour jumps', async () => {
  const scene = await importJson((g) => {
    const COLOR_0 = g.accessor('VEC3', [1, 0, 0, 1, 0, 0, 0, 0.5, 0, 0, 0.5, 0]);
    const TEXCOORD_0 = g.accessor('VEC2', [0, 0, 1, 0.25, 1, 0.25, 1, 1]);
    const _RADIUS = g.accessor('SCALAR', [0.5, 0.25, 0.25, 0]);
    const primitive = lines(g, LINES, [0, 1, 1, 2], undefined, { COLOR_0, TEXCOORD_0, _RADIUS });
    return { materials: [{ name: 'Wire' }], ...meshOf({ ...primitive, material: 0 }) };
  });
  const { radii, uvs, colors } = strandsOf(scene)[1];
  expect([radii, uvs.flat(), colors[0]]).toEqual([
    [0.25, 0],
    [1, 0.25, 1, 1],
    [0, 0.5, 0, 1],
  ]);
  expect(scene).toMatchObject({ instances: [{ materials: ['Wire'] }], report: [] });
});

test('lines are a child of the triangles beside them, and count once for each copy', async () => {
  const describe = (g) => {
    const EXT_mesh_gpu_instancing = { attributes: { TRANSLATION: g.accessor('VEC3', [0, 0, 0, 0, 0, 5]) } };
    const nodes = [{ name: 'a', mesh: 0, extensions: { EXT_mesh_gpu_instancing } }];
    return { nodes, ...meshOf(lines(g, LINE_STRIP, [0, 1]), g.square(), lines(g, LINES, [2, 3])) };
  };
  const [scene, early] = await Promise.all([importJson(describe), importJson(describe, { beforeStrands: true })]);
  expect(scene.instances.map(({ id }) => id)).toEqual(['a[0]', 'a[1]', 'a[0]/[lines]', 'a[1]/[lines]']);
  expect([scene.counts.curves, scene.meshes.length, early.counts.curves]).toEqual([4, 2, 0]);
  expect(early.meshes.map(({ id }) => id)).toEqual([scene.meshes[0].id]);
});

test('lines are morphed and skinned', async () => {
  const scene = await importJson((g) => {
    const JOINTS_0 = g.accessor('VEC4', new Uint8Array(8));
    const WEIGHTS_0 = g.accessor('VEC4', [1, 0, 0, 0, 1, 0, 0, 0]);
    const targets = [{ POSITION: g.accessor('VEC3', [0, 0, 0, 8, 0, 0]) }];
    const primitives = [{ ...lines(g, LINES, [0, 2], undefined, { JOINTS_0, WEIGHTS_0 }), targets }];
    const nodes = [{ mesh: 0, skin: 0 }, { translation: [1, 0, 0] }];
    return { nodes, skins: [{ joints: [1] }], meshes: [{ primitives, weights: [0.5] }] };
  });
  expect(xsOf(scene)).toEqual(['17']);
});

test('the bounds of turned and stretched lines hold their radii exactly', async () => {
  const scene = await importJson((g) => ({
    nodes: [{ mesh: 0, scale: [1, 1, 4], rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)] }],
    ...meshOf(lines(g, LINES, [0, 1], undefined, { _RADIUS: g.accessor('SCALAR', [0.5, 0.25]) })),
  }));
  expect(boundsOf(scene)).toEqual([-0.5, -0.5, -2, 0.5, 1.66421, 2]);
});

test('faults are reported, and the rest shows', async () => {
  const scene = await importJson((g) =>
    meshOf(lines(g, LINES, [0, 1, 2], [0, 1, 2, 9, 2], { _RADIUS: g.accessor('SCALAR', [1]) })),
  );
  expect(xsOf(scene)).toEqual(['01']);
  expect(scene.warnings.join()).toMatch(/_RADIUS is ignored.*only one end.*cut its curves/);
});
