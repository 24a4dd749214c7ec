import draco from 'draco3d';
import { expect, test } from 'vitest';
import { readCloud } from '../testing/import-cloud';
import { importJson } from '../testing/import-json';

const positions = [
  [0, 0, 0],
  [4, 0, 0],
  [0, 4, 0],
];
const points = (g, attributes = {}, more = {}) => ({
  mode: 0,
  attributes: { POSITION: g.accessor('VEC3', positions.flat()), ...attributes },
  ...more,
});

test('points keep their material, and their linear colours become sRGB', async () => {
  const scene = await importJson((g) => {
    const COLOR_0 = g.accessor('VEC3', [1, 0.216, 0, 0, 0, 0, 0.001, 2, -1]);
    return { materials: [{ name: 'Dust' }], meshes: [{ primitives: [points(g, { COLOR_0 }, { material: 0 })] }] };
  });
  expect(readCloud(scene)).toEqual({
    positions,
    colors: [
      [255, 128, 0],
      [0, 0, 0],
      [3, 255, 0],
    ],
  });
  expect(scene).toMatchObject({ instances: [{ id: 'node', materials: ['Dust'] }], warnings: [] });
});

test('points of one material are one cloud beside the triangles, in each instance', async () => {
  const scene = await importJson((g) => {
    const POSITION = g.accessor('VEC3', Int16Array.of(7, 7, 7, 1, 2, 3));
    const indexed = points(g, { POSITION }, { indices: g.accessor('SCALAR', Uint16Array.of(1, 2)) });
    const nodes = ['a', 'b'].map((name) => ({ name, mesh: 0 }));
    return { nodes, meshes: [{ primitives: [points(g), g.square(), indexed] }] };
  });
  expect(scene.instances.map(({ id }) => id)).toEqual(['a', 'b', 'a/[points]', 'b/[points]']);
  expect(scene.counts).toMatchObject({ triangles: 4, points: 8 });
  expect(readCloud(scene, 1).positions).toEqual([...positions, [1, 2, 3]]);
  expect(scene.warnings).toEqual([expect.stringContaining('index is past the last vertex')]);
});

test('a turned cloud has exact bounds', async () => {
  const rotation = [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)];
  const scene = await importJson((g) => ({ nodes: [{ mesh: 0, rotation }], meshes: [{ primitives: [points(g)] }] }));
  expect(scene.fileBounds.max[1]).toBeCloseTo(Math.sqrt(8));
});

test('a Draco point cloud is decoded', async () => {
  const module = await draco.createEncoderModule();
  const [cloud, encoded] = [new module.PointCloud(), new module.DracoInt8Array()];
  const POSITION = new module.PointCloudBuilder().AddFloatAttribute(
    cloud,
    module.POSITION,
    3,
    3,
    Float32Array.from(positions.flat()),
  );
  const length = new module.Encoder().EncodePointCloudToDracoBuffer(cloud, false, encoded);
  const bytes = Int8Array.from({ length }, (_, at) => encoded.GetValue(at));
  const scene = await importJson((g) => {
    const accessor = g.accessors.push({ componentType: 5126, type: 'VEC3', count: 3 }) - 1;
    const extensions = { KHR_draco_mesh_compression: { bufferView: g.view(bytes), attributes: { POSITION } } };
    return { meshes: [{ primitives: [{ mode: 0, attributes: { POSITION: accessor }, extensions }] }] };
  });
  expect(readCloud(scene).positions).toEqual(positions);
});
