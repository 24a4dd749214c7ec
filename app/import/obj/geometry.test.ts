import { describe, expect, test } from 'vitest';
import { importScene } from '..';
import { LIMITS } from '../limits';
import { SAVED_FORMS, importInChunks } from '../testing/import-in-chunks';
import { scratchFolder } from '../testing/tiny-files';

const SQUARE = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n';
const UVS = 'vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n';
/** Two faces at a right angle, and two that bend by 11 degrees. */
const FOLD = 'v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\n';
const BEND = 'v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0.2\n';

const read = (text) => importInChunks({ 'model.obj': text });
const first = async (text) => (await read(text)).objects[0];

describe('faces', () => {
  test('each form of index reaches its vertex, UV and normal', async () => {
    const { positions, uvs, normals } = await first(
      `${SQUARE}${UVS}vn 1 0 0\nvn 0 1 0\nf 1/3/2 2/4/1 3/1/2\nf 1//1 3//1 4//1\nf 1/2 2/2 4/2\n`,
    );
    expect(positions.slice(0, 3).flat()).toEqual([-1, -1, 0, 1, -1, 0, 1, 1, 0]);
    expect(uvs.slice(0, 3).flat()).toEqual([1, 0, 0, 0, 0, 1]);
    expect(uvs[6]).toEqual([1, 1]);
    expect([0, 1, 3, 6].flatMap((corner) => normals[corner])).toEqual([0, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1]);
  });

  test.each([
    ['negative indices and a continued line', 'f -4/-4 -3/-3 \\\n-2/-2 -1/-1\n'],
    ['a comment, plus signs and leading zeros', 'f +1/1 2/2 000000000003/3 4/4 # a square\n'],
    ['empty normals', 'f 1/1/ 2/2/ 3/3/ 4/4/\n'],
  ])('%s change nothing', async (_, face) => {
    expect((await read(SQUARE + UVS + face)).objects).toEqual(
      (await read(`${SQUARE}${UVS}f 1/1 2/2 3/3 4/4\n`)).objects,
    );
  });

  test('negative indices count from the line that they are on', async () => {
    const { positions, uvs } = await first(
      `${SQUARE}vt 0.25 1\nf -4/-1 -3/-1 -2/-1\nv 0 0 1\nvt 0.5 1\nf -1/-1 1/-2 -2/-1\n`,
    );
    expect(positions[3][2] - positions[0][2]).toBe(1);
    expect(uvs.map(([u]) => u)).toEqual([0.25, 0.25, 0.25, 0.5, 0.25, 0.5]);
  });

  test('UVs that start out numbered as the vertices may go their own way', async () => {
    const { uvs } = await first(`${SQUARE}${UVS}f 1/1 2/2 3/3\nf 1 3 4\nf 1/2 2/3 4/1\n`);
    expect([...uvs.slice(0, 3), ...uvs.slice(6)].flat()).toEqual([0, 1, 1, 1, 1, 0, 1, 1, 1, 0, 0, 1]);
  });

  test('a concave face is filled only inside its outline', async () => {
    const { positions } = await first('v 1 0 0\nv 0 0 0\nv 0 1 0\nv -1 1 0\nv -1 -1 0\nv 1 -1 0\nf 1 2 3 4 5 6\n');
    const areas = [0, 3, 6, 9].map((corner) => {
      const [[ax, ay], [bx, by], [cx, cy]] = positions.slice(corner);
      return Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / 2;
    });
    expect(areas.reduce((a, b) => a + b)).toBe(3);
  });

  test('faces may come before their vertices, and mix sizes', async () => {
    expect((await read(`f 1 2 3\nf 1 2 3 4\nf 2 3 4\n${SQUARE}`)).triangles).toBe(4);
  });

  test('survey coordinates keep their detail', async () => {
    const { fileBounds } = await read(
      'v 500000.001 4649776.002 0\nv 500000.003 4649776.002 0\nv 500000.001 4649776.005 0\nf 1 2 3\n',
    );
    expect(fileBounds.max[0] - fileBounds.min[0]).toBeCloseTo(0.002, 8);
    expect(fileBounds.max[1]).toBeCloseTo(4649776.005, 8);
  });

  test.each([
    ['no group keeps a crease', FOLD, '', '', false],
    ['no group smooths a slight bend', BEND, '', '', true],
    ['one group smooths a crease', FOLD, 's 1\n', '', true],
    ['two groups keep a bend', BEND, 's 1\n', 's 2\n', false],
    ['"off" keeps a bend', BEND, 's off\n', '', false],
  ])('smoothing: %s', async (_, vertices, before, between, isSmooth) => {
    const { normals } = await first(`${vertices}${before}f 1 3 2\n${between}f 1 2 4\n`);
    expect(normals.length > 0 && String(normals[0]) === String(normals[3])).toBe(isSmooth);
  });
});

describe('vertex colours', () => {
  const colored = (...colors) => `v 0 0 0 ${colors[0]}\nv 1 0 0 ${colors[1]}\nv 0 1 0 ${colors[2]}\n`;
  const EXPECTED = [1, 0, 0, 0, 0.216, 0, 0, 0, 1];

  test.each([
    ['fractions', colored('1 0 0', '0 0.502 0', '0 0 1')],
    ['bytes', colored('255 0 0', '0 128 0', '0 0 255')],
    ['bytes with alpha', colored('255 0 0 255', '0 128 0 255', '0 0 255 255')],
    ["ZBrush's blocks", `${colored('', '', '')}#MRGB ffff0000ff008000\n#MRGB ff0000ff\n`],
  ])('as %s are sRGB, on a white material', async (_, vertices) => {
    const { colors, materials } = await first(`${vertices}f 1 2 3\n`);
    expect(colors.flat()).toEqual(EXPECTED);
    expect(materials[0].baseColor).toEqual([1, 1, 1]);
  });

  test('a weight is no colour, and an object with no colours stays grey beside one with them', async () => {
    const { objects } = await read(
      `${colored(1, 1, 2)}f 1 2 3\no painted\n${colored('1 0 0', '0 0.502 0', '0 0 1')}f 4 5 6\n`,
    );
    expect(objects.map(({ colors }) => colors.flat())).toEqual([[], EXPECTED]);
    expect(objects[0].materials[0].name).toBe('Default');
  });
});

describe('objects', () => {
  test('are named by object and group, and hold only their own vertices', async () => {
    const face = 'f 1 2 3\n';
    const { objects } = await read(
      `${SQUARE}${face}g a b\n${face}o Tür # left\ng top\n${face}g Box #1\n${face}g top\nf 1 3 4\no Tür\n${face}o empty\n`,
    );
    expect(objects.map(({ id, vertices }) => [id, vertices])).toEqual([
      ['model', 3],
      ['a b', 3],
      ['Tür/top', 4],
      ['Tür/Box %231', 3],
      ['Tür#2', 3],
    ]);
  });

  test('keep their own UVs and normals', async () => {
    const { objects } = await read(`${SQUARE}${UVS}vn 1 0 0\ng a\nf 1 2 3\ng b\nf 4/2/1 3/3/1 2/1/1\n`);
    expect(objects.map(({ uvs }) => uvs.flat())).toEqual([[], [1, 1, 1, 0, 0, 1]]);
    expect(objects[1].normals[0]).toEqual([1, 0, 0]);
  });

  test('too many groups are joined into their objects', async () => {
    const { write, cacheDirectory } = scratchFolder();
    const groups = Array.from({ length: LIMITS.separateGroups }, (_, i) => `g g${i}\nf 1 2 3\n`).join('');
    const scene = await importScene(write('many.obj', `${SQUARE}o a\n${groups}o b\n${groups}`), { cacheDirectory });
    expect(scene.instances.map(({ id }) => id)).toEqual(['a', 'b']);
    expect(scene.counts.triangles).toBe(2 * LIMITS.separateGroups);
  });
});

test.each(Object.entries(SAVED_FORMS))('a file saved with %s reads the same', async (_, save) => {
  const obj = `mtllib m.mtl\no a b\n${SQUARE}v 0 0 0.5\n${UVS}vn 0 0.6 0.8\nusemtl red paint\nf 1/1/1 2/2/1 3/3/1 5/4/1\n`;
  const mtl = 'newmtl red paint\nKd 0.5 0.25 0\n';
  const saved = await importInChunks({ 'a.obj': save(obj), 'm.mtl': save(mtl) });
  expect(saved.objects).toEqual((await importInChunks({ 'a.obj': obj, 'm.mtl': mtl })).objects);
  expect(saved.warnings).toEqual([]);
});

test('only comments state the unit and the up axis', async () => {
  const { model } = await read(`# Blender 4.0\n# Units: inches\n${SQUARE}f 1 2 3\n`);
  expect([model.upAxis, model.metresPerUnit]).toEqual([
    { value: 'y', from: 'file' },
    { value: 0.0254, from: 'file' },
  ]);
  const silent = (await read(`o units mm\n${SQUARE}f 1 2 3\n`)).model;
  expect([silent.upAxis.from, silent.metresPerUnit.from]).toEqual(['guess', 'guess']);
});

describe('faults', () => {
  test.each([
    ['a vertex that is not a number', 'v 1.#QNAN 0 0\nf 1 2 5\n', /left out 1 triangle/],
    ['an index past the end, zero or far back', 'f 1 2 99999999999\nf 0 1 2\nf -5 1 2\n', /left out 3 triangles/],
    ['unreadable lines', 'v 1,2,3\nf 1 2\nf 1 2 x\n', /line 5 and 2 others/],
    ['a missing UV', 'vt 0 0\nf 1/1 2/1 5/2\nv nan 0 0\n', /texture coordinate of 1 corner/],
    ['an unknown keyword', '\nshadow_obj a.obj\n', /line 6, where the keyword is unknown/],
    ['a line with one end', 'l 1\nl 2 x\n', /line 5 and 1 other/],
    ['points', 'p 1\n', /its points are not rendered/],
    ['free-form surfaces', 'cstype bspline\ndeg 1 1\nsurf 0 1 0 1 1 2 3 4\nend\n', /free-form surfaces/],
  ])('%s: reported, and the rest is shown', async (_, lines, warning) => {
    const { triangles, warnings } = await read(`${SQUARE}${lines}f 1 2 3\n`);
    expect(triangles).toBe(1);
    expect(warnings.join()).toMatch(warning);
  });

  test('an unreadable vertex keeps its number', async () => {
    expect((await read(`v oops\n${SQUARE}f 3 4 5\n`)).triangles).toBe(1);
  });

  test.each([
    'v 1 2',
    'v 1 2 -',
    'vn 0 0',
    'f',
    'f 1 2',
    'l 1',
    'f 1/1 2/2 3',
    'f 1/1 2/2 3/',
    'f 1/1/1 2/2/1 3/3',
    '\0'.repeat(99),
  ])('a file that ends in %j is refused as cut short', async (end) => {
    await expect(read(`${SQUARE}${UVS}f 1 2 3\n${end}`)).rejects.toThrow(/cut short/);
  });

  test.each([
    ['a download that ends before the faces', SQUARE + UVS, /cut short/],
    ['a web page', '\n<!DOCTYPE html>\n<p>v 1 2 3</p>', /not a Wavefront OBJ model, but a web page/],
    ["a compiler's output", Buffer.from('64860300000000002e74657874000000', 'hex'), /object file/],
    ['other text', '404: Not Found', /not a Wavefront OBJ model/],
  ])('%s is refused', async (_, content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });
});
