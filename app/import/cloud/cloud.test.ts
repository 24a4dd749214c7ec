import { readdirSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { importModels, importScene } from '..';
import { boundsSize } from '../../document/bounds';
import { packNormal } from '../cache-layout';
import { SceneCache } from '../scene-cache';
import { importCloud, readCloud } from '../testing/import-cloud';
import { scratchFolder } from '../testing/tiny-files';
import { importStage } from '../testing/tiny-usd';

/** More points than the first guess looks at, 10 m by 5 m, with millimetres that a float so far out would lose. */
const SITE = Array.from({ length: 5000 }, (_, i) =>
  [500_000_001 + (i % 100) * 100, 4_200_000_003 + Math.floor(i / 100) * 100, (i % 7) * 10].map((mm) => mm / 1000),
);
const read = (rows, header = 'x y z') =>
  importCloud('a.xyz', [header, ...rows.map((row) => row.join(' '))].join('\n'), { pieceBytes: 9000 });
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
const POINTS = '0 0 0\n1 2 3\n';

test('normals are packed as the layout says', () => {
  const words = [
    packNormal(0, 0, 2),
    packNormal(1, 0, 0),
    packNormal(-1, 2, -1),
    packNormal(0, 0, 0),
    packNormal(NaN, 0, 1),
  ];
  expect(words).toEqual([512 + 1024 * 512, 1023 + 1024 * 512, 257 + 1024 * 895, 0, 0]);
});

test.each([
  ['a first point at zero', [[0, 0, 0]]],
  ['a far stray', [[9e9, -9e9, 1e5]]],
  ['as many zeros as points', SITE.map(() => [0, 0, 0])],
])('%s costs no precision, and is not framed', async (_, strays) => {
  const { cloud, scene } = await read([...strays, ...SITE]);
  expect(cloud.positions.slice(strays.length).join()).toBe(SITE.join());
  expect(boundsSize(scene.bounds)).toEqual([9.9, 0.06, 4.9].map((metres) => expect.closeTo(metres, 3)));
  expect([scene.fileBounds.min[1], scene.counts.points]).toEqual([strays[0][1], 5000 + strays.length]);
});

test('a thin mast is no stray', async () => {
  const mast = Array.from({ length: 30 }, (_, i) => [500_005, 4_200_002, (i + 1) / 5]);
  expect(boundsSize((await read([...SITE, ...mast])).scene.bounds)[1]).toBeCloseTo(6);
});

test('the last points can still tell of 16-bit colours and of intensities', async () => {
  const rows = SITE.map((point, i) => [...point, ...(i < 4990 ? [200, 0, 0, 5] : [65_535, 0, 0, 6])]);
  const { cloud } = await read(rows, 'x y z r g b i');
  expect([0, 4999].map((i) => [cloud.colors[i][0], cloud.intensities[i]])).toEqual([
    [1, 5],
    [255, 6],
  ]);
});

test.each([
  ['one value of 256', 255, 256, /reach 256, and 255 is taken for white/],
  ['one wild value', 255, 65_535, /255 is taken for white, since that fits all but 1 point/],
  ['one byte among fractions', 1, 255, /1 is taken for white/],
  ['10 bits', 1023, 1023, /1,023 is taken for white/],
  ['12 bits', 4095, 4095, /4,095 is taken for white/],
])('colours with %s stay bright, and are reported', async (_, white, last, note) => {
  const rows = SITE.map((point, i) => [...point, i < 4999 ? white : last, 0, 0]);
  const { cloud, notes } = await read(rows, 'x y z r g b');
  expect([cloud.colors[0][0], cloud.colors[4999][0], notes]).toEqual([255, 255, expect.stringMatching(note)]);
});

test('dark colours of 16 bits stay dark', async () => {
  const { cloud, notes } = await read(
    SITE.map((point) => [...point, 20 * 257, 0, 0]),
    'x y z r g b',
  );
  expect([cloud.colors[0][0], notes]).toEqual([20, expect.not.stringContaining('white')]);
});

test.each([-9999, -32_767, -32_768, -3.4028234663852886e38])('rows with a height of %d are left out', async (mark) => {
  const { cloud, warnings } = await read(SITE.map(([x, y, z], i) => [x, y, i < 4500 ? mark : z]));
  expect([cloud.positions, warnings]).toEqual([SITE.slice(4500), [expect.stringContaining('left out 4,500 points')]]);
});

test('a height of -9999 among others like it is kept', async () => {
  const { scene, warnings } = await read(SITE.map(([x, y], i) => [x, y, i - 9999]));
  expect([scene.counts.points, warnings]).toEqual([5000, []]);
});

test.each([
  [179.9999, -179.9999],
  [359.9999, 0.0001],
])('a cloud from longitude %d to %d is in one piece', async (west, east) => {
  const { scene } = await read(
    [
      [west, 60, 5],
      [east, 60.0001, 6],
    ],
    'lon lat alt',
  );
  expect(boundsSize(scene.bounds)).toEqual([11.16, 1, 11.141].map((metres) => expect.closeTo(metres, 3)));
});

test('another count of neighbours renames the clouds, and parses nothing', async () => {
  const { write, cacheDirectory } = scratchFolder();
  const [cloud, mesh] = [write('a.xyz', POINTS), write('b.obj', TRIANGLE)];
  const usual = await importModels([{ path: cloud, neighbours: 16 }, { path: mesh }], { cacheDirectory });
  const remember = vi.spyOn(SceneCache.prototype, 'remember');
  const sources = [{ path: cloud }, { path: cloud, neighbours: 8 }, { path: mesh, neighbours: 8 }];
  const scene = await importModels(sources, { cacheDirectory });
  expect(remember).not.toHaveBeenCalled();
  remember.mockRestore();

  const [points, triangles] = usual.meshes;
  expect(points.cloud).not.toHaveProperty('neighbours');
  expect(scene.meshes).toEqual([
    points,
    { ...points, id: `${points.id}-k8`, cloud: { ...points.cloud, neighbours: 8 } },
    triangles,
  ]);
  expect(scene.instances.map(({ mesh }) => mesh)).toEqual(scene.meshes.map(({ id }) => id));
  expect([scene.counts.points, ...scene.models.map(({ points }) => points)]).toEqual([4, 2, 2, undefined]);
  expect(readdirSync(cacheDirectory).filter((name) => name.endsWith('.partial'))).toEqual([]);
});

describe('in an archive', () => {
  const zip = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)])));
  test.each([
    ['a table beside a mesh is no model', { 'a.csv': POINTS, 'deep/b.obj': TRIANGLE }, ['deep/b.obj']],
    ['nor beside an archive with a mesh', { 'a.txt': POINTS, 'b.zip': zip({ 'c.obj': TRIANGLE }) }, ['b.zip/c.obj']],
    ['a mesh comes before a cloud', { 'a.xyz': POINTS, 'deep/b.obj': TRIANGLE }, ['deep/b.obj', 'a.xyz']],
    ['a table of points is found among other texts', { 'a.txt': 'Read me', 'b.txt': POINTS, 'c.csv': '' }, ['b.txt']],
  ])('%s', async (_, files, members) => {
    const { write, cacheDirectory } = scratchFolder();
    expect((await importScene(write('a.zip', zip(files)), { cacheDirectory })).models[0].members).toEqual(members);
  });
});

describe('points in the formats of meshes', () => {
  const cloud = {
    positions: [
      [0, 0, 0],
      [1, 2, 3],
    ],
    colors: [
      [255, 0, 0],
      [0, 128, 0],
    ],
    normals: [
      [0, 0, 1],
      [1, 0, 0],
    ],
  };

  test('an OBJ file of vertices alone, which may also have lost its faces', async () => {
    const read = await importCloud('a.obj', 'v 0 0 0 255 0 0\nvn 0 0 1\nv 1 2 3 0 128 0\nvn 1 0 0\n');
    expect([read.cloud, read.warnings]).toEqual([cloud, [expect.stringContaining('2 points and no faces')]]);
  });

  test('USD Points', async () => {
    const scene = await importStage(`def Points "P" {
      point3f[] points = [(0, 0, 0), (1, 2, 3)]
      normal3f[] normals = [(0, 0, 1), (1, 0, 0)]
      color3f[] primvars:displayColor = [(1, 0, 0), (0, 0.216, 0)] (interpolation = "vertex")
    }`);
    expect([readCloud(scene), scene.warnings]).toEqual([cloud, []]);
  });
});
