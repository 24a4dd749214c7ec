import { describe, expect, test } from 'vitest';
import { importCloud } from '../testing/import-cloud';
import { PLY_FORMATS, tinyPly } from '../testing/tiny-ply';

const XYZ = 'double x, double y, double z';
const positions = Array.from({ length: 5 }, (_, i) => [500_000.001 + i, 4_200_000.002 - i, i * i]);
const rows = (more) => positions.map((position, i) => [...position, ...more(i)]);
const each = (value) => positions.map((_, i) => value(i));

describe.each(PLY_FORMATS)('%s', (format) => {
  const read = (elements) => importCloud('scan.ply', tinyPly(format, elements));

  test('vertices with no faces are a cloud', async () => {
    const properties = `${XYZ}, float nx, float ny, float nz, float scalar_Intensity, uchar classification, int other`;
    const { cloud, warnings } = await read({
      vertex: [properties, ...rows((i) => [0, -3, -4, i / 2, i, 9])],
      face: ['list uchar int vertex_indices'],
    });
    const normals = each(() => [0, -0.6, -0.8]);
    expect(cloud).toEqual({ positions, normals, intensities: each((i) => i / 2), classes: each((i) => i) });
    expect(warnings).toEqual([expect.stringContaining('not used: "other"')]);
  });

  test.each([
    ['uchar', [255, 51, 0]],
    ['ushort', [65_535, 13_107, 0]],
    ['float', [1, 0.2, 0]],
    ['double', [255, 51, 0]],
  ])('colours may be of type %s', async (type, color) => {
    const { cloud, scene } = await read({
      vertex: [`${XYZ}, ${type} red, ${type} green, ${type} blue`, ...rows(() => color)],
    });
    expect(cloud.colors).toEqual(each(() => [255, 51, 0]));
    expect(scene.materials[0].baseColor).toEqual([1, 1, 1]);
  });

  test('lists and other elements are passed over', async () => {
    const { cloud, warnings } = await read({
      camera: ['float a, float b, float c', [1, 2, 3]],
      vertex: [`${XYZ}, list uchar int views`, ...rows((i) => [i, ...Array(i).fill(7)])],
      edge: ['int a, int b, int c', [0, 1, 2], [1, 2, 3]],
    });
    expect(cloud).toEqual({ positions });
    expect(warnings).toEqual([expect.stringContaining('"views"'), expect.stringContaining('"camera", "edge"')]);
  });

  test('Gaussian splats give their base colour, and their normals of zero count as none', async () => {
    const properties = `${XYZ}, float nx, float ny, float nz, float f_dc_0, float f_dc_1, float f_dc_2, float opacity`;
    const { cloud, warnings } = await read({ vertex: [properties, ...rows(() => [0, 0, 0, -9, 1, 9, 2])] });
    expect(cloud).toEqual({ positions, colors: each(() => [0, 199, 255]) });
    expect(warnings).toEqual([expect.stringContaining('Gaussian splats')]);
  });

  test('a file that lacks many of its points is refused', async () => {
    await expect(
      importCloud('scan.ply', tinyPly(format, { vertex: [XYZ, ...positions] }).subarray(0, -80)),
    ).rejects.toThrow(/cut short/);
  });
});

test('a cloud that lacks only its last bytes opens with a warning', async () => {
  const bytes = tinyPly('binary_little_endian', { vertex: [XYZ, ...Array(1000).fill([1, 2, 3])] });
  const { scene, warnings } = await importCloud('scan.ply', bytes.subarray(0, -5), { pieceBytes: 5000 });
  expect([scene.counts.points, warnings]).toEqual([999, [expect.stringMatching(/cut short/)]]);
});
