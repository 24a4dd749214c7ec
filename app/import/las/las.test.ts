import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { boundsSize } from '../../document/bounds';
import { importCloud } from '../testing/import-cloud';
import { tinyLas } from '../testing/tiny-las';

const POINTS = Array.from({ length: 300 }, (_, i) => ({
  at: [(i % 20) * 50, Math.floor(i / 20) * 50, (i * i) % 97],
  intensity: 3 * i,
  kind: i % 5,
  color: [(i % 256) * 257, 128 * 257, 0],
}));
const CLOUD = {
  positions: POINTS.map(({ at: [x, y, z] }) => [500_000 + x / 100, 4_200_000 + y / 100, z / 100]),
  intensities: POINTS.map(({ intensity }) => intensity),
  classes: POINTS.map(({ kind }) => kind),
  colors: POINTS.map(({ color }) => color.map((value) => value / 257)),
};
const FEW = POINTS.slice(1, 5);

const read = (bytes) => importCloud('scan.las', bytes, { pieceBytes: 2000 });
const fixture = (name) => readFileSync(new URL(`fixtures/${name}.laz`, import.meta.url));
function patched(bytes, at, value) {
  bytes.writeUInt32LE(value, at);
  return bytes;
}

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
  'point format %i is read, with extra bytes and a withheld point',
  async (format) => {
    const points = [{ at: [9999, 0, 0], isWithheld: true }, ...POINTS];
    const { cloud, scene, warnings } = await read(tinyLas(points, { format, extraBytes: format % 3 }));
    expect(cloud).toEqual({ ...CLOUD, colors: [0, 1, 4, 6, 9].includes(format) ? undefined : CLOUD.colors });
    expect(scene).toMatchObject({ upAxis: 'z', metresPerUnit: 1, fileBounds: { max: [500_009.5, 4_200_007, 0.96] } });
    expect(warnings).toEqual([expect.stringContaining('left out 1 withheld point')]);
  },
);

test('8-bit colours in the 16-bit fields are not taken for dark ones', async () => {
  expect((await read(tinyLas([{ at: [1, 2, 3], color: [255, 1, 0] }]))).cloud.colors).toEqual([[255, 1, 0]]);
});

test('black colours and a constant intensity and class count as none', async () => {
  const { cloud, scene } = await read(tinyLas(FEW.map(({ at }) => ({ at, intensity: 7, kind: 1 }))));
  expect(cloud).toEqual({ positions: CLOUD.positions.slice(1, 5) });
  expect(scene.materials[0].name).toBe('Default');
});

describe('units', () => {
  const GEOGRAPHIC = 'GEOGCS["a UNIT[",DATUM["b",SPHEROID["c",6378137,298.2]],UNIT["degree",0.01745]]';
  const FEET = `PROJCS["d",${GEOGRAPHIC},PARAMETER["e",5],UNIT["foot",0.3048]]`;
  const FEET_2 = 'PROJCRS["a",BASEGEOGCRS["b",LENGTHUNIT["metre",1]],AXIS["x",east,LENGTHUNIT["foot",0.3048]]]';
  const STEP = [{ at: [0, 0, 0] }, { at: [100, 100, 100] }];
  test.each([
    ['US feet by a key', { geoKeys: { 3076: 9003 } }, [1200 / 3937, 1200 / 3937]],
    ['heights in feet by a key', { geoKeys: { 3076: 9001, 4099: 9002 } }, [1, 0.3048]],
    ['feet by WKT', { format: 6, wkt: FEET }, [0.3048, 0.3048]],
    ['feet by WKT 2', { format: 6, wkt: FEET_2 }, [0.3048, 0.3048]],
    ['heights in metres by WKT', { format: 6, wkt: `COMPD_CS["f",${FEET},VERT_CS["g",UNIT["metre",1]]]` }, [0.3048, 1]],
  ])('%s', async (_, options, [across, up]) => {
    const { scene, warnings } = await read(tinyLas(STEP, options));
    expect(boundsSize(scene.bounds)).toEqual([across, up, across].map((metres) => expect.closeTo(metres, 8)));
    expect([scene.models[0].metresPerUnit.from, warnings]).toEqual(['file', []]);
  });

  test.each([{ geoKeys: { 1024: 2 } }, { format: 6, wkt: GEOGRAPHIC }, {}])(
    'degrees become metres: %j',
    async (options) => {
      const { scene, notes } = await read(
        tinyLas(STEP, { ...options, scale: [1e-6, 1e-6, 0.01], offset: [10, 60, 0] }),
      );
      // At 60 degrees north, a degree is 55,800 m to the east and 111,412 m to the north.
      expect(boundsSize(scene.bounds)).toEqual([5.58, 1, 11.141].map((metres) => expect.closeTo(metres, 3)));
      expect(notes).toMatch(/longitudes and latitudes/);
    },
  );
});

test.each([
  [0, 4, /counts no points, and there are 4/],
  [3, 3, /34 bytes more than its header/],
  [9, 4, /promises 9 points, and there are only 4/],
])('a header that counts %i of 4 points is reported', async (count, points, warning) => {
  const { scene, warnings } = await read(tinyLas(FEW, { count }));
  expect([scene.counts.points, warnings]).toEqual([points, [expect.stringMatching(warning)]]);
});

test.each([
  ['is cut in its points', tinyLas(POINTS).subarray(0, 5000), /cut short: its header promises 300 points/],
  ['is cut in its header', tinyLas(FEW).subarray(0, 100), /cut short/],
  ['ends in zeros', tinyLas(POINTS).fill(0, 5000), /ends in zeros/],
  ['has an unknown point format', tinyLas(FEW).fill(11, 104, 105), /point format is 11/],
  ['is a well log', '~Version\nVERS. 2.0', /well log/],
  ['is compressed and cut', fixture('format-3').subarray(0, 3000), /cut short/],
  ['is compressed and too large', patched(fixture('format-3'), 107, 2 ** 27), /limit is 134,217,727/],
])('a file that %s is refused', async (_, bytes, cause) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});

describe('LAZ', () => {
  test.each(['format-3', 'format-10', 'variable-chunks'])('%s gives the points that LAS does', async (name) => {
    const { cloud, warnings } = await read(fixture(name));
    expect([cloud, warnings]).toEqual([CLOUD, []]);
  });

  test('the place of the chunk table may come last', async () => {
    const bytes = fixture('format-10');
    const at = bytes.readUInt32LE(96);
    const streamed = Buffer.concat([bytes, bytes.subarray(at, at + 8)]).fill(0xff, at, at + 8);
    expect((await read(streamed)).cloud).toEqual(CLOUD);
  });

  test.each([
    ['format-10', 247, 300],
    ['format-3', 107, 296],
  ])('%s with a wrong count gives the points of which its chunks tell', async (name, at, points) => {
    const { cloud, warnings } = await read(patched(fixture(name), at, 1000));
    expect([cloud.positions, warnings.length]).toEqual([CLOUD.positions.slice(0, points), 1]);
  });
});
