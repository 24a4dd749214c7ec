import { describe, expect, test } from 'vitest';
import { boundsSize } from '../../document/bounds';
import { importCloud } from '../testing/import-cloud';
import { SAVED_FORMS } from '../testing/import-in-chunks';

const positions = [
  [1500.25, -2.5, 3],
  [1501, 0.125, 4.75],
  [1502.5, 7, -1],
];
const colors = [
  [255, 204, 153],
  [51, 51, 0],
  [102, 153, 102],
];
const normals = [
  [0, 0, 1],
  [-0.6, 0, -0.8],
  [0, -1, 0],
];
const intensities = [90, 12, 240];
const ids = [1, 2, 3];

const table = (separator, ...columns) =>
  positions.map((_, row) => `${columns.flatMap((column) => column[row]).join(separator)}\n`).join('');
const scaled = (factor) => colors.map((color) => color.map((value) => value * factor));
const CSV = `X,Y,Z,R,G,B\n${table(',', positions, colors)}`;
const SEMICOLONS = CSV.replaceAll(',', ';').replaceAll('.', ',');
const quoted = (text, separator) => text.replace(new RegExp(`[^${separator}\n]+`, 'g'), '"$&"');

describe('a table reads the same', () => {
  test.each(Object.entries(SAVED_FORMS))('with %s', async (_, save) => {
    const { cloud, warnings } = await importCloud('a.xyz', save(CSV.replaceAll(',', ' ')));
    expect([cloud, warnings]).toEqual([{ positions, colors }, []]);
  });

  test.each(
    Object.entries({
      commas: CSV,
      'commas and blanks': CSV.replaceAll(',', ', '),
      bars: CSV.replaceAll(',', '|'),
      'semicolons and decimal commas': SEMICOLONS,
      'a line that names the separator': `sep=;\n${SEMICOLONS}`,
      quotes: quoted(CSV, ','),
      'each line in one cell': quoted(CSV, ''),
      'blanks inside its names': `Point ID X Coord Y Coord Z Coord R G B\n${table(' ', ids, positions, colors)}`,
      'decimal commas in quotes': quoted(SEMICOLONS, ';').replaceAll(';', ','),
      'thousands after commas': CSV.replace(/^1(5[\d.]+)/gm, '"1,$1"'),
      'thousands after points': SEMICOLONS.replace(/^15/gm, '1.5'),
      'thousands after blanks': SEMICOLONS.replace(/^15/gm, '1\u00A05'),
      'thousands after the blanks of Windows-1252': Buffer.from(SEMICOLONS.replace(/^15/gm, '1\u00A05'), 'latin1'),
      'German names in Windows-1252': Buffer.from(SEMICOLONS.replace(/.*/, 'Ost;Nord;Höhe;Rot;Grün;Blau'), 'latin1'),
      "ParaView's names": CSV.replace('X,Y,Z', '"Points:0","Points:1","Points:2"'),
      "VeloView's names": CSV.replace('X,Y,Z', '"Points_m_XYZ:0","Points_m_XYZ:1","Points_m_XYZ:2"'),
      exponents: CSV.replace('1500.25', '1.50025E+03'),
      'typeset minus signs': CSV.replaceAll('-', '−'),
      'separators at both ends of its lines': CSV.replace(/^.+/gm, ',$&,,'),
      'an empty first column between tabs': CSV.replace(/^.+/gm, ',$&').replaceAll(',', '\t'),
      'titles, units and empty rows': `Scan of 2024,,\n,,,\n${CSV.replace('\n', '\nm,m,m,,,\n').replace('153\n', '153\n,,,\n\n')}`,
      'a row of sums': `${CSV.replace(/^\d/gm, 'p,$&').replace('X', 'ID,X')}Total,4503.75,4.6,6.75,408,408,255\n`,
      "CloudCompare's header and count": `//${CSV.replace('\n', '\n3\n')}`,
      'a header in a comment': `# x y z red green blue\n${table(',', positions, colors)}`,
      "pandas' numbers for names": `,0,1,2,3,4,5\n${table(',', [0, 1, 2], positions, colors)}`,
      "R's row names": `x y z r g b\n${table(' ', ['"1"', '"2"', '"3"'], positions, colors)}`,
      'colours from 0 to 1': table(' ', positions, scaled(1 / 255)),
      'colours of 16 bits': table('\t', positions, scaled(257)),
    }),
  )('with %s', async (_, text) => {
    const { cloud, warnings } = await importCloud('a.csv', text);
    expect([cloud, warnings]).toEqual([{ positions, colors }, []]);
  });
});

test('named columns come in any order, and the others are reported', async () => {
  const header = 'Point ID,Note,NORTHING (ft),Easting (ft),elevation,scalar_Intensity,Nx,Ny,Nz,Classification\n';
  const swapped = positions.map(([x, y, z]) => [y, x, z]);
  const rows = table(',', ids, ['"kerb, ""top"""', '', 'tree 7'], swapped, intensities, normals, [2, 6, 2]);
  const { cloud, scene, warnings } = await importCloud('a.csv', header + rows);
  expect(cloud).toEqual({ positions, normals, intensities, classes: [2, 6, 2] });
  expect(scene).toMatchObject({ upAxis: 'z', metresPerUnit: 0.3048 });
  expect(warnings).toEqual([expect.stringContaining('not used: "Note"')]);
});

test('a cell may hold line breaks', async () => {
  const text = `Note,"X\r\n(m)",Y,Z\n${table(',', ['"a\n""b"",\n1,2,3"', '"c,"', '"d"'], positions)}`;
  const { cloud, warnings } = await importCloud('a.csv', text, { pieceBytes: text.length });
  expect([cloud, warnings]).toEqual([{ positions }, [expect.stringContaining('"Note"')]]);
});

test('longitudes and latitudes become metres', async () => {
  const { scene } = await importCloud('a.csv', 'lat,lon,alt\n60,10,5\n60.0001,10.0001,6\n');
  expect(boundsSize(scene.bounds)).toEqual([5.58, 1, 11.141].map((metres) => expect.closeTo(metres, 3)));
});

describe('X and Y with no unit', () => {
  const needle = (x, y, step) =>
    Array.from({ length: 11 }, (_, i) => `${(x + i * step).toFixed(7)} ${(y + i * step).toFixed(7)} ${i}\n`).join('');

  test.each(['', 'X Y Z\n'])('are degrees if they make a needle far from the origin, under %j', async (header) => {
    const { scene, notes } = await importCloud('a.xyz', header + needle(10, 60, 1e-5));
    expect(boundsSize(scene.bounds)).toEqual([5.58, 10, 11.141].map((metres) => expect.closeTo(metres, 3)));
    expect(notes).toContain('taken for longitude and latitude');
  });

  test.each([
    ['a wire at the origin', needle(0.1, 0.1, 1e-5), []],
    ['a mast', needle(10, 60, 0.005), [expect.stringContaining('may be degrees')]],
    ['latitudes before longitudes', needle(35, 139, 1e-5), [expect.stringContaining('may be degrees')]],
  ])('stay as they are for %s', async (_, text, expected) => {
    const { notes, warnings } = await importCloud('a.xyz', text);
    expect([notes, warnings]).toEqual([expect.not.stringContaining('taken for longitude'), expected]);
  });
});

test.each([' (ftUS)', ' [US survey feet]', '_usft'])('Easting%s is in survey feet', async (unit) => {
  const { scene } = await importCloud('a.csv', `Easting${unit},Northing${unit},Z${unit}\n${table(',', positions)}`);
  expect(scene.metresPerUnit).toBe(1200 / 3937);
});

test.each([
  ["Ouster's names", '# TIMESTAMP (ns),SIGNAL1,X1 (m),Y1 (m),Z1 (m)'],
  ['names in Windows-1252', 'Zeit,Intensität,X,Y,Élévation'],
])('%s are known', async (_, header) => {
  const text = `${header}\n${table(',', [1e15, 2e15, 3e15], intensities, positions)}`;
  const { cloud, notes } = await importCloud('a.csv', Buffer.from(text, 'latin1'));
  expect([cloud, notes]).toEqual([{ positions, intensities }, expect.not.stringContaining('names no Z')]);
});

test.each(['de', 'en'])('whole numbers that are grouped as in %s are told from decimals', async (locale) => {
  const rows = Array.from({ length: 20 }, (_, i) => [i * 70, i, 101_034 + i]);
  const text = rows.map((row) => row.map((value) => value.toLocaleString(locale)).join(';')).join('\n');
  const { cloud, notes } = await importCloud('a.csv', text);
  expect([cloud.positions, notes]).toEqual([rows, expect.stringContaining('is read as 101034')]);
});

test('a comma after thousands that blanks group leaves no doubt', async () => {
  const { cloud, notes } = await importCloud('a.csv', '400 000,125;2;3\n');
  expect([cloud.positions, notes]).toEqual([[[400_000.125, 2, 3]], expect.not.stringContaining('no number tells')]);
});

describe('columns with no names', () => {
  test.each([
    ['X, Y, Z, intensity', [positions, intensities], { intensities }],
    ['unused, X, Y, Z;', [ids, positions], {}],
    ['X, Y, Z, normal X', [positions, normals], { normals }],
    ['X, Y, Z, intensity, red', [positions, intensities, colors], { intensities, colors }],
    ['blue, intensity', [positions, colors, intensities], { intensities, colors }],
    ['blue, unused', [positions, colors, [255, 255, 255]], { colors }],
    ['blue, normal X', [positions, colors, normals], { colors, normals }],
    ['normal Z, red', [positions, normals, scaled(1 / 255)], { colors, normals }],
  ])('are taken for %s', async (reading, columns, fields) => {
    const { cloud, notes } = await importCloud('a.txt', table(' ', ...columns));
    expect(cloud).toEqual({ positions, ...fields });
    expect(notes).toContain(reading);
  });

  test.each([
    ['0 1 0', { hasColors: true, hasNormals: false }],
    ['0 0 1', { hasColors: false, hasNormals: true }],
  ])('%s is a normal only if it stands on the surface', async (triple, cloud) => {
    const text = Array.from({ length: 25 }, (_, i) => `${i % 5} ${Math.floor(i / 5)} 0 ${triple}\n`).join('');
    expect((await importCloud('a.xyz', text)).scene.meshes[0].cloud).toMatchObject(cloud);
  });

  test.each([',', '.'])('a "%s" that may group thousands is reported', async (mark) => {
    const { cloud, notes } = await importCloud('a.csv', `1${mark}250;2${mark}500;3\n`);
    expect(cloud.positions).toEqual([[1.25, 2.5, 3]]);
    expect(notes).toContain(`"1${mark}250" is read as 1.25`);
  });
});

describe('PTS', () => {
  const signed = [-2048, 0, 2047];
  const scan = table(' ', positions, signed, colors);

  test('its scans are joined', async () => {
    const { cloud, scene } = await importCloud('a.pts', `3\n${scan}3\n${scan}`);
    const twice = (values) => [...values, ...values];
    expect(cloud).toEqual({ positions: twice(positions), intensities: twice(signed), colors: twice(colors) });
    expect(scene).toMatchObject({ report: [], upAxis: 'z', metresPerUnit: 1 });
  });

  test('a count that is too high is reported', async () => {
    expect((await importCloud('a.pts', `3\n${scan}5\n${scan}`)).warnings[0]).toMatch(
      /counts 8 points and lists 6.*cut short/,
    );
  });
});

test.each([
  ['a word in the first row', CSV.replace('1500.25', 'n/a'), 2, /left out line 2,/],
  ['an error in a cell', CSV.replace('1501', '#DIV/0!'), 2, /left out line 3,/],
  ['a coordinate that is not finite', CSV.replace('1501', 'NaN'), 2, /left out 1 point with a coordinate/],
  ['a last line that is cut', CSV.slice(0, -9), 3, /kept line 4,/],
])('%s is reported', async (_, text, points, warning) => {
  const { scene, warnings } = await importCloud('a.csv', text);
  expect([scene.counts.points, warnings]).toEqual([points, [expect.stringMatching(warning)]]);
});

test.each([
  [
    'prose',
    'a.txt',
    'Version 1 2 3 of the\nlicence from 2004 to 2007\nsee 4 and 5\nor 6 and 7\n',
    /no table of points/,
  ],
  ['other things', 'a.csv', 'price,count,tax,total\n1,2,3,4\n', /"price".*name three X, Y and Z/],
  ['no heights', 'a.csv', 'id,code,x,y\n1,7,3,4\n', /none has numbers for Z/],
  ['bare decimal commas between commas', 'a.csv', 'X,Y,Z\n1,5,2,5,3,5\n', /save it with semicolons/],
  ['two separators', 'a.xyz', '1.5 2.5 3.5,255,0,0\n', /more than one kind of separator/],
  ['heights on a grid', 'a.asc', 'ncols 3\nnrows 2\n1 2 3\n4 5 6\n', /grid of heights/],
  ['too many points', 'a.pts', '200000000\n1 2 3\n', /limit is 134,217,727/],
  ['an unfinished download', 'a.xyz', `1 2 3\n${'\0'.repeat(100)}`, /ends in zeros/],
])('a file of %s is refused', async (_, name, text, cause) => {
  await expect(importCloud(name, text)).rejects.toThrow(cause);
});
