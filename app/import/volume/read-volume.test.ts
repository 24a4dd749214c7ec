import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { translation } from '../../document/affine';
import type { Vec3 } from '../../document/vector';
import { fixture, importGrids, importVolume, unpackedFixture } from './testing/import-volume';
import { tinyVdb, type TinyGrid } from './tiny-vdb';

const dot = (name: string, value = 1, at: Vec3 = [0, 0, 0]): TinyGrid => ({ name, values: [{ at, value }] });
const scaling = (side: number): number[] => [side, 0, 0, 0, 0, side, 0, 0, 0, 0, side, 0];

describe('what the libraries write', () => {
  async function expectRamp(content: Uint8Array, name: string, within = 0.002) {
    const volume = await importVolume(content, name);
    const valueAt = ([x, y, z]: Vec3): number => volume.depthAt([x / 2, y / 2, z / 2]) / 0.5;
    const known: [Vec3, number][] = [
      [[1, 2, 3], 15],
      [[7.5, 7.25, 7.75], 46.25],
      [[9, 9, 9], 55],
      [[-0.5, 0, 0], 0.5],
      [[20, 3, 3], 5],
      [[15.5, 3, 3], 2.5],
      [[12, 3, 3], 0],
    ];
    for (const [at, value] of known) expect(Math.abs(valueAt(at) - value), at.join()).toBeLessThan(within);
    expect(volume.scene.fileBounds).toEqual({ min: [-0.5, -0.5, -0.5], max: [12, 5, 5] });
    return volume;
  }

  test.each([
    ['half-grid.vdb', undefined],
    ['float.nvdb', undefined],
    ['fp16.nvdb', undefined],
    ['fp8.nvdb', 0.12],
    ['fpn.nvdb', 0.11],
    ['fp4.nvdb', 1.9],
  ])('%s has the values that were saved', async (name, within) => {
    expect((await expectRamp(fixture(name), name, within)).notes).toBe('');
  });

  test('floats saved as halves are found after a vector grid, which is reported', async () => {
    const { notes } = await expectRamp(fixture('saved-as-half.vdb'), 'a.vdb');
    expect(notes).toBe('its grid "vel" is left out, since its values are vec3s');
  });

  test.each(['double-stream.vdb', 'double-blosc.nvdb'])('%s has heat too', async (name) => {
    expect((await expectRamp(fixture(name), name)).heatAt([0.5, 1, 1.5])).toBeCloseTo(15 / 55, 4);
  });

  test('NanoVDB opens unpacked and bare, with old and new magic numbers', async () => {
    const { head, grid } = unpackedFixture('float.nvdb');
    head.writeUInt16LE(0, 14);
    head.writeBigUInt64LE(BigInt(grid.length), 24);
    for (const file of [Buffer.concat([head, grid]), grid]) {
      await expectRamp(file, 'a.nvdb');
      await expectRamp(file.fill('0', 7, 8), 'a.nvdb');
    }
  });

  test('a file opens inside a zip, packed or not, and under the wrong name', async () => {
    for (const level of [0, 6] as const) {
      await expectRamp(zipSync({ 'smoke/a.vdb': fixture('half-grid.vdb') }, { level }), 'a.zip');
    }
    await expectRamp(fixture('float.nvdb'), 'a.vdb');
  });

  test('a frustum is resampled, and keeps its shape and density', async () => {
    const { scene, notes, depthAt } = await importVolume(fixture('frustum.vdb'));
    const voxelSize = scene.instances[0].transform[0];
    expect(depthAt([0, 0, 1]) / voxelSize).toBeCloseTo(2, 3);
    expect([depthAt([1.6, 0, 1.8]) / voxelSize, depthAt([1.6, 0, 0.2])]).toEqual([expect.closeTo(2, 3), 0]);
    expect(notes).toMatch(/"density" is resampled/);
  });
});

describe('cells', () => {
  test('a voxel at the start of a leaf is in all eight cells that touch it', async () => {
    const { cells, depthAt, scene } = await importVolume(tinyVdb([dot('density', 8, [128, -4096, 0])]));
    expect([cells, depthAt([127.5, -4096.5, -0.5])]).toEqual([8, 1]);
    expect(scene.meshes[0].volume).toEqual({ voxels: 8 * 512, hasHeat: false });
  });

  test('the inside of a tile has no bricks', async () => {
    const values: TinyGrid['values'] = [0, 8].flatMap((x) =>
      [0, 8].flatMap((y) => [0, 8].map((z) => ({ at: [x, y, z] as Vec3, value: 3, side: 8 }))),
    );
    const { cells, bricks, depthAt } = await importVolume(tinyVdb([{ name: 'density', values }]));
    expect([cells, bricks, depthAt([4, 4, 4]), depthAt([15.5, 4, 4])]).toEqual([27, 26, 3, 1.5]);
    const large = await importGrids(
      tinyVdb([{ name: 'density', values: [{ at: [-128, 0, 0], value: 1, side: 128 }] }]),
    );
    expect(large.scene.counts.voxels).toBe(17 ** 3 * 512);
  });

  test('indices far from zero are recentred', async () => {
    const { depthAt } = await importVolume(tinyVdb([dot('density', 2, [3_000_001, -70_000_002, 3])]));
    expect(depthAt([3_000_001, -70_000_002, 3])).toBeCloseTo(2, 4);
  });

  test('a turned and stretched grid keeps its place, and its depth goes by the volume of a voxel', async () => {
    const transform = [0, -4, 0, 10, 1, 0, 0, 20, 0, 0, 2, 30];
    const { depthAt } = await importVolume(tinyVdb([{ ...dot('density', 3, [1, 2, 3]), transform }]));
    expect([depthAt([2, 21, 36]), depthAt([4, 21, 36])]).toEqual([expect.closeTo(6, 4), expect.closeTo(3, 4)]);
  });
});

describe('values', () => {
  test('those that are negative or not finite are made empty', async () => {
    const values = [2, -1, NaN, Infinity].map((value, x) => ({ at: [x, 0, 0] as Vec3, value }));
    const { depthAt, notes } = await importVolume(tinyVdb([{ name: 'density', values }]));
    expect(values.map(({ at }) => depthAt(at))).toEqual([2, 0, 0, 0]);
    expect(notes).toMatch(/2 voxels with no finite value[^]*1 negative voxel/);
  });

  test('a background is not shown', async () => {
    const { depthAt, cells, notes } = await importVolume(tinyVdb([{ ...dot('density', 2, [3, 3, 3]), background: 1 }]));
    expect([cells, depthAt([3, 3, 3]), depthAt([5, 5, 5])]).toEqual([1, 2, 0]);
    expect(notes).toMatch(/background/);
  });

  test('a level set is fog inside, and thick at any size', async () => {
    const values = [-2, 0, 2].map((distance, x) => ({ at: [x, 0, 0] as Vec3, value: distance / 1024 }));
    const surface = { name: 'surface', values, background: 3 / 1024, transform: scaling(1 / 1024) };
    const { depthAt, notes, material } = await importVolume(
      tinyVdb([{ ...surface, metadata: { class: 'level set' } }]),
    );
    expect([0, 1, 2].map((x) => 1024 * depthAt([x / 1024, 0, 0]))).toEqual([1, expect.closeTo(0.5, 4), 0]);
    expect(material.density).toBeGreaterThan(1024);
    expect(notes).toBe('its grid "surface" is a level set, and its inside is shown as fog');
  });

  test('an empty grid gives an empty scene that says so', async () => {
    const { scene, notes } = await importGrids(tinyVdb([{ name: 'density' }]));
    expect(scene.instances).toEqual([]);
    expect(notes).toMatch(/"density" is empty/);
  });
});

describe('heat', () => {
  test('plain density is a white cloud in metres', async () => {
    const { material, scene } = await importVolume(tinyVdb([{ ...dot('density'), transform: scaling(200) }]));
    expect(material).toMatchObject({ baseColor: [0.95, 0.95, 0.95], metallic: 0 });
    expect([material.glow ?? 0, scene.metresPerUnit]).toEqual([0, 1]);
  });

  test('Kelvin set the temperature, unless they are too cold to glow', async () => {
    const materialFor = async (peak: number) =>
      (await importVolume(tinyVdb([dot('density'), dot('temperature', peak)]))).material;
    const [hot, plain, cold] = [await materialFor(3100), await materialFor(1), await materialFor(310)];
    expect([hot.temperature, plain.temperature, cold.glow ?? 0]).toEqual([3100, 3000, 0]);
    expect(Math.min(hot.glow ?? 0, plain.glow ?? 0)).toBeGreaterThan(0);
    expect(hot.baseColor[0]).toBeLessThan(0.5);
  });

  test('it needs no density', async () => {
    const { depthAt, heatAt, scene } = await importVolume(tinyVdb([dot('Flames', 4)]));
    expect([depthAt([0, 0, 0]), heatAt([0.5, 0, 0]), scene.meshes[0].volume?.hasHeat]).toEqual([0, 0.5, true]);
  });

  test('on another transform, it is resampled to the voxels of the density', async () => {
    const heat = { ...dot('heat', 1, [5, 0, 0]), transform: [4, 0, 0, 1, 0, 4, 0, 0, 0, 0, 4, 0] };
    const { heatAt, depthAt, notes } = await importVolume(tinyVdb([dot('density'), heat]));
    const along = [17, 19, 21, 24].map((x) => heatAt([x, 0, 0]));
    expect(along).toEqual([0, 0.5, 1, 0.25].map((share): unknown => expect.closeTo(share, 4)));
    expect(depthAt([0, 0, 0])).toBe(1);
    expect(notes).toMatch(/"heat" is resampled/);
  });
});

test.each([
  ['Houdini/SOP_OpenVDB_Write', 'y'],
  ['Blender/Smoke', 'z'],
])('a grid from %s has %s up', async (creator, upAxis) => {
  expect((await importGrids(tinyVdb([{ ...dot('density'), metadata: { creator } }]))).scene.upAxis).toBe(upAxis);
});

test('a grid of a type that the library does not know is passed over', async () => {
  const { notes } = await importVolume(tinyVdb([{ ...dot('uv'), type: 'vec2s' }, dot('density')]));
  expect(notes).toMatch(/"uv" is left out/);
});

const wide: TinyGrid = { name: 'density', values: [0, 600_000].map((x) => ({ at: [x, 0, 0], value: 1 })) };
const huge: TinyGrid = { name: 'density', values: [{ at: [0, 0, 0], value: 1, side: 4096 }] };

test.each([
  ['another kind of file', Buffer.from('ply\nformat ascii 1.0'), /does not start as an OpenVDB or NanoVDB file/],
  ['half a header', tinyVdb([]).subarray(0, 30), /cut short/],
  ['a cut .vdb', fixture('half-grid.vdb').subarray(0, 12_000), /cut short: it needs 12,165 bytes/],
  ['a cut stream', fixture('double-stream.vdb').subarray(0, -9), /cut short/],
  ['a cut .nvdb', fixture('float.nvdb').subarray(0, 1000), /cut short: it needs 1,444 bytes/],
  ['damaged packing', fixture('float.nvdb').fill(7, 500, 600), /damaged: a grid does not unpack/],
  ['a later .vdb', tinyVdb([dot('density')], 300), /version 300 of the format/],
  ['a later .nvdb', fixture('float.nvdb').fill(33 << 5, 10, 11), /version 33 of the format/],
  ['no grids', tinyVdb([]), /it has no grids/],
  ['only vectors', tinyVdb([{ name: 'vel', type: 'vec3s' }]), /no grid with one real number.* only "vel"/],
  ['a flat transform', tinyVdb([{ ...dot('density'), transform: scaling(0) }]), /singular|flat/],
  ['too many voxels', tinyVdb([huge]), /68,719,476,736 voxels or more, and the limit/],
  ['too wide a grid', tinyVdb([wide]), /from side to side, and the limit/],
  ['far heat', tinyVdb([dot('density'), { ...dot('heat'), transform: translation([1e12, 0, 0]) }]), /too far apart/],
  ['vast heat', tinyVdb([dot('density'), { ...dot('heat'), transform: scaling(1e4) }]), /the limit/],
])('%s is refused with its cause', async (_, content, cause) => {
  await expect(importGrids(content)).rejects.toThrow(cause);
});
