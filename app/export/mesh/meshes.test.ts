import { expect, test } from 'vitest';
import { compose, translation } from '../../document/affine';
import { difference } from '../testing/render';
import { SQUARE, TinyScene } from '../testing/round-trip';

const SAME = 0.005;
const { positions, indices, uv0 } = SQUARE;
const FOLDED = { positions: positions.with(5, -0.8), indices, uv0 };
const OCTAHEDRON = {
  positions: [1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1],
  indices: [0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5],
};
const repeated = (values, times = 4) => Array(times).fill(values).flat();

test.each(
  Object.entries({
    'no normals': FOLDED,
    'zero normals': { ...FOLDED, normals: repeated([0, 0, 0]) },
    'normals that are not unit': { ...SQUARE, normals: repeated([0, 1, 3]) },
    'a flat and a smooth triangle in one slot': {
      positions: [...positions.slice(0, 9), -1, -1, 0, 1, 1, 0, -1, 1, 0.5],
      indices: [0, 1, 2, 3, 4, 5, 0, 0, 1],
      normals: [...repeated([0, 0, 0], 3), ...repeated([0.6, 0, 0.8], 3)],
      uv0: [0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0],
    },
    'zero tangents': { ...SQUARE, tangents: repeated([0, 0, 0, 0]) },
    'some zero tangents': { ...SQUARE, tangents: [...repeated([2, 0, 0, 0.5], 2), ...repeated([0, 0, 0, 0], 2)] },
    'tangents of its own': { ...SQUARE, tangents: repeated([0, 3, 0, -1]) },
    'vertex colours': { ...SQUARE, colors: [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 1, 1, 0.5] },
  }),
)('a mesh with %s looks the same, with a normal map and without', async (_, mesh) => {
  for (const mapped of [false, true]) {
    const tiny = new TinyScene();
    const material = tiny.material({ textures: mapped ? { normal: tiny.slot() } : {} });
    tiny.place({ mesh: tiny.mesh(mesh), materials: [material] });
    expect(await difference(tiny.scene, (await tiny.export()).reopened)).toBeLessThan(SAME);
  }
});

test('slots in use become primitives, and copies share their vertices whatever their materials', async () => {
  const tiny = new TinyScene();
  const mesh = tiny.mesh({ ...SQUARE, slots: [2, 0] });
  const [red, unused, blue] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ].map((baseColor) => tiny.material({ baseColor }));
  tiny.mesh(FOLDED);
  tiny.scene.materials[0].textures = { normal: tiny.slot() };
  tiny.place({ mesh, materials: [red, unused, blue], transform: translation([-1, 0, 0]) });
  tiny.place({ mesh, materials: [blue, unused, red], transform: translation([1, 0, 0]) });
  tiny.place({ mesh, materials: [red, unused, blue], transform: translation([0, 1, -1]) });
  const { json, reopened } = await tiny.export();
  expect(json.nodes.map((node) => node.mesh)).toEqual([0, 1, 0]);
  const [first, second] = json.meshes.map(({ primitives }) => primitives.map(({ attributes }) => attributes));
  expect(first).toHaveLength(2);
  expect(second).toEqual(first);
  expect([reopened.meshes.length, json.materials.length]).toEqual([1, 2]);
  expect(await difference(tiny.scene, reopened)).toBeLessThan(SAME);
});

test('a mesh with too many vertices for short indices', async () => {
  const tiny = new TinyScene();
  const count = 65_538;
  const points = Array.from({ length: count * 3 }, (_, at) => Math.sin(at * at));
  const slots = Array(count / 3).fill(0);
  tiny.place({ mesh: tiny.mesh({ positions: points, indices: [...Array(count).keys()], slots }) });
  expect((await tiny.export()).reopened.meshes).toHaveLength(1);
});

test.each([
  [3, 2, 4],
  [-3, -2, -4],
])('box UVs match the projection on a mirrored object, from %d %d %d', async (...position) => {
  const tiny = new TinyScene();
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [1, 2, 4].map((bit) => (bits & bit ? 1 : -1)));
  const faces = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  const mesh = tiny.mesh({ positions: corners, indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]) });
  const material = tiny.material({ triplanar: true, unlit: true, textures: { baseColor: tiny.slot() } });
  tiny.place({ mesh, materials: [material], transform: compose([0.3, 0.1, 0], [0, 1, 0, 1], [-0.7, 0.9, 1.1]) });
  const { reopened, asOthersSeeIt } = await tiny.export();
  const camera = { position, target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 35 };
  expect(await difference(tiny.scene, reopened, { camera })).toBeLessThan(SAME);
  expect(await difference(tiny.scene, await asOthersSeeIt(), { camera })).toBeLessThan(2 * SAME);
});

test('a projected mesh keeps its own UVs for another material', async () => {
  const tiny = new TinyScene();
  const textures = { baseColor: tiny.slot(), normal: tiny.slot() };
  tiny.place({
    mesh: tiny.mesh({ ...SQUARE, uv0: uv0.toReversed() }),
    materials: [tiny.material({ triplanar: true, textures })],
  });
  const onUvs = (scene) => ({ ...scene, materials: [{ ...scene.materials[0], triplanar: false }] });
  expect(await difference(onUvs(tiny.scene), onUvs((await tiny.export()).reopened))).toBeLessThan(SAME);
});

test('what is lost of meshes is warned of', async () => {
  const tiny = new TinyScene();
  const mesh = tiny.mesh({ ...OCTAHEDRON, colors: repeated([2, 1, 1, 1], 6) });
  const materials = [tiny.material({ triplanar: true, textures: { baseColor: tiny.slot() } })];
  for (const size of [1, 2])
    tiny.place({ mesh, materials, transform: compose([size, 0, 0], [0, 0, 0, 1], [size, 1, 1]) });
  const { warnings, json } = await tiny.export();
  expect(warnings).toEqual([expect.stringContaining('Vertex colours'), expect.stringContaining('scaled copies')]);
  expect(json.meshes).toHaveLength(1);
});
