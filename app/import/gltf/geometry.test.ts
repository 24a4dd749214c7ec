import { describe, expect, test } from 'vitest';
import { fromColumnMajor, transformNormal, transformPoint } from '../../document/affine';
import { importJson } from '../testing/import-json';
import { dataUri, png, readMesh } from '../testing/tiny-files';

const close = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const meshOf = (...primitives) => ({ meshes: [{ primitives }] });
const firstMesh = async (describe) => readMesh((await importJson(describe)).meshes[0]);
const QUARTER_TURN_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

describe('meshes', () => {
  test('the primitives of a mesh share one file, with a slot for each material', async () => {
    const scene = await importJson((g) => ({
      materials: [{ name: 'Paint' }, { name: 'Paint' }],
      ...meshOf(g.square({ material: 1 }), g.square(), g.square({ material: 1 })),
    }));
    expect(scene.instances[0].materials).toEqual(['Paint#2', 'Default']);
    expect(scene.materials.map(({ id }) => id)).toEqual(['Paint#2', 'Default']);
    const mesh = readMesh(scene.meshes[0]);
    expect(mesh).toMatchObject({ slotCount: 2, slots: [0, 0, 1, 1, 0, 0], bytesLeft: 0 });
    expect(mesh.indices.slice(6, 12)).toEqual([4, 5, 6, 4, 6, 7]);
  });

  test.each([
    ['strip', 5, [0, 1, 2, 1, 3, 2]],
    ['fan', 6, [0, 1, 2, 0, 2, 3]],
  ])('a %s keeps its winding', async (_, mode, indices) => {
    expect((await firstMesh((g) => meshOf(g.square({ mode, indices: undefined })))).indices).toEqual(indices);
  });

  test('a sparse accessor patches its base, whatever the offset of that', async () => {
    const mesh = await firstMesh((g) => {
      const sparse = {
        count: 1,
        indices: { bufferView: g.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: g.view(Float32Array.of(0, 5, 0)) },
      };
      const POSITION = g.accessor('VEC3', [9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0], { byteOffset: 12, count: 3, sparse });
      return meshOf({ attributes: { POSITION } });
    });
    expect(mesh.positions).toEqual([0, 0, 0, 1, 0, 0, 0, 5, 0]);
  });

  test('normalised integers become floats, and a part with no colours is white', async () => {
    const mesh = await firstMesh((g) => {
      const POSITION = g.accessor('VEC3', Int16Array.of(-32768, 0, 0, 32767, 0, 0, 0, 32767, 0), { normalized: true });
      const COLOR_0 = g.accessor('VEC3', Uint8Array.of(255, 0, 0, 0, 51, 0, 0, 0, 255), { normalized: true });
      return meshOf({ attributes: { POSITION, COLOR_0 } }, g.square());
    });
    expect(mesh.positions.slice(0, 9)).toEqual([-1, 0, 0, 1, 0, 0, 0, 1, 0]);
    expect(mesh.colors.slice(0, 16)).toEqual(close([1, 0, 0, 1, 0, 0.2, 0, 1, 0, 0, 1, 1, 1, 1, 1, 1]));
    expect(mesh.normals.slice(6, 12)).toEqual([0, 0, 0, 0, 0, 1]);
  });

  test('triangles with a NaN or missing corner are left out, and do not touch the bounds', async () => {
    const scene = await importJson((g) => {
      const POSITION = g.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0, NaN, 0, 0, 50, 50, 50]);
      return meshOf({
        attributes: { POSITION },
        indices: g.accessor('SCALAR', Uint8Array.of(0, 1, 2, 3, 4, 0, 0, 4, 9)),
      });
    });
    expect(scene.counts.triangles).toBe(1);
    expect(scene.fileBounds).toEqual({ min: [0, 0, 0], max: [1, 1, 0] });
    expect(scene.warnings).toEqual([expect.stringContaining('left out 2 triangles')]);
  });

  test('an attribute of the wrong length is ignored, and a NaN normal becomes zero', async () => {
    const scene = await importJson((g) => {
      const NORMAL = g.accessor('VEC3', new Array(12).fill(NaN));
      return meshOf(g.square({}, { NORMAL, TEXCOORD_0: g.accessor('VEC2', [0, 0]) }));
    });
    expect(readMesh(scene.meshes[0])).toMatchObject({ uv0: null, normals: new Array(12).fill(0) });
    expect(scene.warnings).toEqual([
      expect.stringContaining('TEXCOORD_0 is ignored'),
      expect.stringContaining('replaced normals'),
    ]);
  });

  test('as read before strands, lines are reported, and a scene of nothing else is empty', async () => {
    const scene = await importJson((g) => meshOf(g.square({ mode: 1 }), g.square({ mode: 3 })), {
      beforeStrands: true,
    });
    expect(scene).toMatchObject({ meshes: [], instances: [], bounds: { min: [0, 0, 0], max: [0, 0, 0] } });
    expect(scene.warnings.join()).toMatch(/lines are not rendered.*no triangles/);
  });

  test.each([
    ['floats', Float32Array, 16],
    ['bytes, at a stride that is no whole word', Uint8Array, 5],
  ])('interleaved %s are picked out, over more than one block', async (_, Values, byteStride) => {
    const count = 210_000;
    const step = byteStride / Values.BYTES_PER_ELEMENT;
    const mesh = await firstMesh((g) => {
      const values = new Values(count * step).fill(99);
      [0, 70_000, count - 1].forEach((vertex, k) => values.set([k, 2 * k, k * k], vertex * step + 1));
      const POSITION = g.accessor('VEC3', values, { count, byteOffset: Values.BYTES_PER_ELEMENT });
      g.bufferViews[0].byteStride = byteStride;
      return meshOf({ attributes: { POSITION }, indices: g.accessor('SCALAR', Uint32Array.of(0, 70_000, count - 1)) });
    });
    expect(mesh.positions).toEqual([0, 0, 0, 1, 2, 1, 2, 4, 4]);
  });

  test('primitives that share their vertices store them once', async () => {
    const scene = await importJson((g) => {
      const { attributes } = g.square();
      const part = (material, ...corners) => ({
        attributes,
        material,
        indices: g.accessor('SCALAR', Uint8Array.from(corners)),
      });
      return {
        materials: [{ name: 'A' }, { name: 'B' }],
        ...meshOf(part(1, 0, 1, 2), part(0, 0, 2, 3), part(1, 1, 2, 3)),
      };
    });
    expect(scene.instances[0].materials).toEqual(['B', 'A']);
    expect(readMesh(scene.meshes[0])).toMatchObject({ slots: [0, 1, 0], indices: [0, 1, 2, 0, 2, 3, 1, 2, 3] });
  });

  test('an unfinished last triangle is reported', async () => {
    const scene = await importJson((g) => meshOf(g.square({ indices: undefined })));
    expect(scene.counts.triangles).toBe(1);
    expect(scene.warnings).toEqual(['Mesh "node": left out a last triangle that has only 1 corner.']);
  });
});

describe('tangents', () => {
  const normalMapped = {
    images: [{ uri: dataUri(png(1, 1, [128, 128, 255, 255])) }],
    textures: [{ source: 0 }],
    materials: [{ normalTexture: { index: 0 } }],
  };

  test('an upright image gets a tangent to the right and a bitangent upwards', async () => {
    expect((await firstMesh(() => normalMapped)).tangents).toEqual(close(new Array(4).fill([1, 0, 0, 1]).flat()));
  });

  test('vertices on a mirror seam are split', async () => {
    const mesh = await firstMesh((g) => ({
      ...normalMapped,
      ...meshOf(g.square({ material: 0 }, { TEXCOORD_0: g.accessor('VEC2', [0, 1, 1, 1, 1, 0, 1, 1]) })),
    }));
    expect(mesh.indices.map((vertex) => mesh.tangents[vertex * 4 + 3])).toEqual([1, 1, 1, -1, -1, -1]);
  });

  test('collapsed triangles stay, and do not disturb the tangents of the others', async () => {
    const mesh = await firstMesh((g) => {
      const indices = g.accessor('SCALAR', Uint8Array.of(3, 3, 3, 0, 1, 2, 0, 0, 1));
      const collapsed = g.accessor('SCALAR', Uint8Array.of(0, 0, 1));
      return {
        ...normalMapped,
        ...meshOf(g.square({ material: 0, indices }), g.square({ material: 0, indices: collapsed })),
      };
    });
    expect(mesh.indices.map((vertex) => mesh.tangents[vertex * 4])).toEqual([0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0]);
  });

  test('UVs that are all the same give finite tangents', async () => {
    const mesh = await firstMesh((g) => ({
      ...normalMapped,
      ...meshOf(g.square({ material: 0 }, { TEXCOORD_0: g.accessor('VEC2', new Array(8).fill(0)) })),
    }));
    expect(mesh.tangents.filter(Number.isFinite)).toHaveLength(16);
  });
});

describe('nodes', () => {
  test('a mesh placed twice is stored once, under name paths that differ', async () => {
    const scene = await importJson(() => ({
      nodes: [
        { name: 'Row', children: [1, 2], translation: [10, 0, 0], rotation: QUARTER_TURN_Z },
        { name: 'Tile', mesh: 0 },
        { name: 'Tile', mesh: 0, translation: [3, 0, 0], scale: [-2, 1, 1] },
      ],
    }));
    expect(scene.meshes).toHaveLength(1);
    expect(scene.instances.map(({ id }) => id)).toEqual(['Row/Tile', 'Row/Tile#2']);
    expect(scene.counts.triangles).toBe(4);
    expect(scene.fileBounds).toEqual({ min: close([9, -1, 0]), max: close([11, 5, 0]) });
  });

  test('a matrix keeps its shear and its zero scale', async () => {
    const scene = await importJson(() => ({
      nodes: [{ mesh: 0, matrix: [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1] }],
    }));
    expect(scene.instances[0].transform).toEqual(close([1, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1]));
  });

  test('the bounds of a turned mesh are those of its vertices, not of its box', async () => {
    const scene = await importJson((g) => ({
      ...meshOf({ attributes: { POSITION: g.accessor('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]) } }),
      nodes: [{ mesh: 0, rotation: [0, 0, Math.sin(Math.PI / 8), Math.cos(Math.PI / 8)] }],
    }));
    expect(scene.fileBounds.max[1]).toBeCloseTo(Math.SQRT1_2);
  });

  test('GPU instances are placed inside their node', async () => {
    const scene = await importJson((g) => {
      const attributes = { TRANSLATION: g.accessor('VEC3', [0, 0, 0, 4, 0, 0]) };
      return {
        nodes: [{ name: 'Tree', mesh: 0, scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes } } }],
      };
    });
    expect(scene.instances.map(({ id, transform }) => [id, transform[3]])).toEqual([
      ['Tree[0]', 0],
      ['Tree[1]', 8],
    ]);
  });

  test('only the default scene is shown, without its hidden nodes', async () => {
    const hidden = { children: [3], extensions: { KHR_node_visibility: { visible: false } } };
    const scene = await importJson(() => ({
      nodes: [{ name: 'Other', mesh: 0 }, { name: 'Shown', mesh: 0 }, hidden, { mesh: 0 }],
      scenes: [{ nodes: [0] }, { nodes: [1, 2] }],
      scene: 1,
    }));
    expect(scene.instances.map(({ id }) => id)).toEqual(['Shown']);
    expect(scene.warnings).toEqual([expect.stringContaining('2 scenes')]);
  });

  test('another scene can be chosen, and all are listed', async () => {
    const twoScenes = () => ({
      nodes: [
        { name: 'Chair', mesh: 0 },
        { name: 'Table', mesh: 0 },
      ],
      scenes: [{ name: 'Hall', nodes: [0] }, { nodes: [1] }],
    });
    const scene = await importJson(twoScenes, { scene: 1 });
    expect(scene).toMatchObject({ instances: [{ id: 'Table' }], warnings: [] });
    expect(scene.models[0]).toMatchObject({ scenes: ['Hall', 'Scene 1'], shownScene: 1 });
    expect(scene.models[0]).toMatchObject({
      upAxis: { value: 'y', from: 'file' },
      metresPerUnit: { value: 1, from: 'file' },
    });
    await expect(importJson(twoScenes, { scene: 2 })).rejects.toThrow(/scene/);
  });

  test('a node at survey coordinates keeps its detail', async () => {
    const translation = [512345.25, 120.5, -5412345.75];
    const scene = await importJson(() => ({ nodes: [{ mesh: 0, translation, scale: [0.1, 0.1, 0.1] }] }));
    expect(scene.origin).toEqual(close(translation, 8));
    expect(scene.fileBounds.max[0]).toBeCloseTo(512345.35, 8);
    expect(transformPoint(scene.instances[0].transform, [1, 1, 0])).toEqual(close([0.1, 0.1, 0], 8));
  });

  test('vertices far from the origin are recentred too', async () => {
    const scene = await importJson((g) =>
      meshOf({ attributes: { POSITION: g.accessor('VEC3', [1e6, 0, 0, 1e6 + 2, 0, 0, 1e6, 2, 0]) } }),
    );
    expect(readMesh(scene.meshes[0]).positions).toEqual([-1, -1, 0, 1, -1, 0, -1, 1, 0]);
    expect(scene.origin).toEqual([1e6 + 1, 1, 0]);
    expect(scene.instances[0].transform[3]).toBe(0);
  });

  test('a Z-up file is turned, and its own bounds stay as they were', async () => {
    const scene = await importJson(() => ({ nodes: [{ mesh: 0, translation: [0, 1, 3] }] }), { upAxis: 'z' });
    expect(scene.fileBounds).toEqual({ min: [-1, 0, 3], max: [1, 2, 3] });
    expect(scene.bounds).toEqual({ min: close([-1, 3, -2]), max: close([1, 3, 0]) });
  });

  test("cameras come in the file's order, and orbit what they look at", async () => {
    const scene = await importJson(() => ({
      cameras: [
        { type: 'perspective', perspective: { yfov: Math.PI / 4 } },
        { type: 'orthographic', orthographic: { ymag: 3 } },
      ],
      nodes: [{ mesh: 0 }, { camera: 1 }, { camera: 0, translation: [0, 0, 5], rotation: QUARTER_TURN_Z }],
    }));
    expect(scene.cameras[0]).toEqual({
      position: [0, 0, 5],
      target: close([0, 0, 0]),
      up: close([-1, 0, 0]),
      fovDegrees: 45,
    });
    expect(scene.cameras[1].orthographicHeight).toBe(6);
  });
});

describe('poses', () => {
  test("a node's morph weights override its mesh's", async () => {
    const scene = await importJson((g) => {
      const targets = [{ POSITION: g.accessor('VEC3', [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]) }];
      return {
        meshes: [{ weights: [0.5], primitives: [g.square({ targets })] }],
        nodes: [{ mesh: 0 }, { mesh: 0, weights: [1] }],
      };
    });
    expect(scene.meshes.map((mesh) => readMesh(mesh).positions[2])).toEqual([1, 2]);
  });

  test("a skin follows its joints, and ignores its node's transform", async () => {
    const scene = await importJson((g) => {
      const JOINTS_0 = g.accessor('VEC4', Uint8Array.from(new Array(4).fill([0, 1, 0, 0]).flat()));
      const WEIGHTS_0 = g.accessor('VEC4', [1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0]);
      const bind = (z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1];
      return {
        ...meshOf(g.square({}, { JOINTS_0, WEIGHTS_0 })),
        skins: [{ joints: [1, 2], inverseBindMatrices: g.accessor('MAT4', [...bind(0), ...bind(-1)]) }],
        nodes: [{ mesh: 0, skin: 0, translation: [100, 0, 0] }, { children: [2] }, { translation: [0, 0, 3] }],
      };
    });
    expect(readMesh(scene.meshes[0]).positions).toEqual([-1, -1, 0, 1, -1, 1, 1, 1, 2, -1, 1, 0]);
    expect(scene.fileBounds.max).toEqual([1, 1, 2]);
  });

  test('a skin turns normals and tangents as its matrix does, with joints from every set', async () => {
    const matrix = [-2, 1, 0, 0, 1, 3, 1, 0, 0.5, 0, 1, 0, 0, 0, 0, 1];
    const mesh = await firstMesh((g) => {
      const each = (...values) => new Array(4).fill(values).flat();
      const attributes = {
        NORMAL: g.accessor('VEC3', each(0.48, 0.6, 0.64)),
        TANGENT: g.accessor('VEC4', each(1, 0, 0, -1)),
        JOINTS_0: g.accessor('VEC4', Uint8Array.from(each(7, 0, 0, 0))),
        WEIGHTS_0: g.accessor('VEC4', each(0.5, 0, 0, 0)),
        JOINTS_1: g.accessor('VEC4', new Uint8Array(16)),
        WEIGHTS_1: g.accessor('VEC4', Uint8Array.from(each(0, 0, 128, 0)), { normalized: true }),
      };
      return {
        ...meshOf(g.square({}, attributes)),
        skins: [{ joints: [1] }],
        nodes: [{ mesh: 0, skin: 0 }, { matrix }],
      };
    });
    expect(mesh.positions.slice(0, 3)).toEqual(close([1, -4, -1]));
    expect(mesh.normals.slice(0, 3)).toEqual(close(transformNormal(fromColumnMajor(matrix), [0.48, 0.6, 0.64])));
    expect(mesh.tangents.slice(0, 4)).toEqual(close([-2 / Math.sqrt(5), 1 / Math.sqrt(5), 0, -1]));
  });
});
