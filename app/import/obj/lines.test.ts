import { expect, test } from 'vitest';
import { importInChunks, SAVED_FORMS } from '../testing/import-in-chunks';
import { notesOf, strandsOf } from '../testing/import-strands';
import { boundsOf, idsOf, importFiles } from '../testing/tiny-usd';

const ROW = [0, 1, 2, 3, 4].map((x) => `v ${x} ${x % 2}.5 0\n`).join('');
const MTL = 'newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n';
const read = (text, choices) => importFiles({ 'a.obj': text, 'a.mtl': MTL }, choices);
const xsOf = (scene) => strandsOf(scene).map(({ positions }) => positions.map(([x]) => x).join(''));
const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join('');
const fur = (count) => lines(count, (at) => `v ${at / count} 0 0\nv ${at / count} 1 0\nl -2 -1\n`);

test.each([
  ['a statement is a strand', 'l 1 2 3\nl 3 4 5\n', ['012', '234']],
  ['statements of two are joined', 'l 3 4\nl 1 2\nl 2 3\n', ['0123']],
  ['two and four corners are not two triangles', 'l 1 2\nl 2 3 4 5\n', ['1234', '01']],
  ['indices count back', 'l -1 -2 -5\n', ['430']],
  ['a line is continued', 'l 1 2 \\\n 3\n', ['012']],
])('%s', async (_, text, strands) => {
  const scene = await read(ROW + text);
  expect([xsOf(scene), scene.counts.curves, scene.warnings, idsOf(scene)]).toEqual([
    strands,
    strands.length,
    [],
    ['a'],
  ]);
});

test.each(Object.entries(SAVED_FORMS))('lines are the same with %s', async (_, saved) => {
  expect(xsOf(await read(saved(`${ROW}l 1 2\nl 2 3\nl 5 4 1\n`)))).toEqual(['430', '012']);
});

test('lines are the same however the file is cut', async () => {
  const text = `${ROW}vt 0 0\nvt 1 1\nl 1 2\ng b\nl -1/-1 -2/-2\nv 9 9 9\nusemtl red\nl -1 1 2\nf 1 2 3\n`;
  const { strands } = await importInChunks({ 'a.obj': text, 'a.mtl': MTL });
  expect(strands.map(({ positions }) => positions.map(([x]) => x).join(''))).toEqual(['01', '43', '901']);
});

test('lines keep their UVs and colours', async () => {
  const [strand] = strandsOf(await read('v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nvt 0.25 0.25\nvt 1 1\nl 1/2 2/1\n'));
  expect([strand.uvs.flat(), strand.colors.flat()]).toEqual([
    [1, 0, 0.25, 0.75],
    [1, 0, 0, 1, 0, 0, 1, 1],
  ]);
});

test('lines of each material are a child of the faces beside them', async () => {
  const text = `mtllib a.mtl\no box\n${ROW}usemtl red\nf 1 2 3\nl 1 2\nusemtl blue\nl 2 3\nusemtl red\nl 2 4\n`;
  const scene = await read(text);
  expect(scene.instances.map(({ id, materials }) => `${id} ${materials}`)).toEqual([
    'box red',
    'box/[lines] red',
    'box/[lines 2] blue',
  ]);
  expect(xsOf(scene)).toEqual(['013', '12']);
  const early = await read(text, { beforeStrands: true });
  expect([idsOf(early), early.materials.length, early.counts.curves]).toEqual([['box'], 1, 0]);
});

test('a line is cut at a vertex that is not there', async () => {
  const scene = await read(`${ROW}l 1 2 99 4 5\nl 0 1\n`);
  expect([xsOf(scene), scene.warnings]).toEqual([['01', '34'], [expect.stringContaining('at 2 points')]]);
});

test('many strands are hair, and thinner than a few', async () => {
  const [few, many] = await Promise.all([read(fur(10)), read(fur(8000))]);
  expect([few.materials[0].name, many.materials[0].hair, many.materials[0].melanin]).toEqual(['Default', true, 0.5]);
  expect([few, many].map((scene) => /drawn (\S+)/.exec(notesOf(scene))[1])).toEqual(['0.0027', '0.001']);
});

test('the many edges of a wireframe are no hair', async () => {
  const rungs = lines(200, (at) => `v ${at} 0 0\nv ${at} 1 0\nl -1 -2\n${at > 0 ? 'l -1 -3\nl -2 -4\n' : ''}`);
  expect((await read(rungs)).materials).toMatchObject([{ name: 'Default' }]);
});

test("a stray line is thin, and changes neither a model's frame nor its unit", async () => {
  const model = ROW + 'f 1 2 3\n'.repeat(10);
  const [bare, stray] = await Promise.all([read(model), read(`${model}v 0 -900 0\nl 1 -1\n`)]);
  expect([stray.bounds, stray.origin, stray.metresPerUnit]).toEqual([bare.bounds, bare.origin, bare.metresPerUnit]);
  expect(strandsOf(stray)[0].radii[0]).toBeLessThan(0.003);
  expect(boundsOf(stray)[1]).toBeCloseTo(-900, 1);
});

test('lines far from the origin keep their detail', async () => {
  const scene = await read('v 5000000.001 0 0\nv 5000000.002 0 0\nv 5000000.003 0.002 0\nl 1 2 3\n');
  expect(strandsOf(scene)[0].positions.map(([x]) => x)).toEqual([-0.001, 0, 0.001]);
  expect(scene.fileBounds.max[0]).toBeCloseTo(5_000_000.003, 5);
});
