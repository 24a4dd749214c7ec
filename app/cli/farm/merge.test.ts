import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TinyGltf } from '../../import/testing/tiny-gltf';
import { createProgram } from '../program';
import { readChannels } from '../testing/read-channels';
import { workspace } from '../testing/workspace';
import { partsOfImage } from './match-parts';
import { readPart, verifyPart } from './part-file';

const JOB = '--spp 40 --env 4,4,4 --ground --backdrop transparent --view-transform agx';

test('parts of any size and order merge to the bits of one run, with its layers, denoising and exposure', () => {
  const { render, run, read, write } = workspace();
  const exr = `${JOB} --layers all --denoise`;
  const parts = ['0-4', '5', '6-39'].map((range, at) => render(`${exr} --sample-range ${range}`, `${at}.exr`));
  expect(run('merge 2.exr 0.exr 1.exr --out merged.exr').status).toBe(0);
  expect(read('merged.exr').equals(render(exr))).toBe(true);
  expect(run('merge 1.exr 2.exr 0.exr --out merged.png').status).toBe(0);
  expect(read('merged.png').equals(render(JOB, 'out.png'))).toBe(true);

  // Each part shows the mean of its own samples.
  run('merge 0.exr 1.exr 2.exr --no-denoise --out raw.exr');
  const [raw, ...shown] = [read('raw.exr'), ...parts].map((bytes) => readChannels(bytes).channels);
  for (const name of ['R', 'A', 'direct.G']) {
    const meanAt = (pixel) => (5 * shown[0][name][pixel] + shown[1][name][pixel] + 34 * shown[2][name][pixel]) / 40;
    raw[name].forEach((value, pixel) => expect(meanAt(pixel)).toBeCloseTo(value, 4));
    expect(shown[1][name]).not.toEqual(raw[name]);
  }

  write(
    '0.exr',
    parts[0].map((byte, at) => (at === 2000 ? byte ^ 1 : byte)),
  );
  expect(run('merge 0.exr 1.exr 2.exr --out no.exr')).toMatchObject({
    status: 1,
    stderr: 'error: 0.exr is a damaged part: its checksum is wrong\n',
  });
});

test('a part goes on from its own checkpoint, and from no other', () => {
  const { render, run } = workspace();
  const line = 'render model.gltf --device cpu --size 16x16 --spp 4 --out a.exr --checkpoint saved --sample-range';
  run(`${line} 1`);
  expect(run(`${line} 0-3`).stderr).toContain('another render');
  expect(render('--sample-range 1-3 --checkpoint saved').equals(render('--sample-range 1-3'))).toBe(true);
});

test('what is not the whole of one job is refused, with the file and the cause', () => {
  const { render, run, read, write, folder } = workspace();
  const part = (name, flags) => (render(`--reference ${flags}`, name), readPart(join(folder, name)));
  const [a, b] = [part('a.exr', '--sample-range 0-1'), part('b.exr', '--sample-range 2-3 --launch-ms 1')];
  expect(partsOfImage([b, a])).toEqual([a, b]);
  const refusalOf = (other) => () => partsOfImage([a, other]);
  expect(refusalOf(part('c.exr', '--sample-range 2-3 --seed 1'))).toThrow(
    /c.exr .* different job .*a.exr: .*seed is 1/,
  );
  expect(refusalOf(part('c.exr', '--sample-range 2-3 --fov 20'))).toThrow('its camera differs');
  expect(refusalOf({ ...b, job: { ...b.job, spp: 8 } })).toThrow('its --spp is 8, not 4');
  expect(refusalOf({ ...b, range: { first: 1, last: 3 } })).toThrow(/b.exr overlaps .*a.exr: both hold sample 1$/);
  expect(refusalOf({ ...b, range: { first: 3, last: 3 } })).toThrow(/missing sample 2$/);
  expect(refusalOf(a)).toThrow('a.exr is given twice');
  expect(() => partsOfImage([a])).toThrow(/missing samples 2-3$/);
  write('model.gltf', new TinyGltf().text({}));
  expect(refusalOf(part('c.exr', '--sample-range 2-3'))).toThrow("its scene's geometry, materials");

  const bytes = read('a.exr');
  const open = (content) => () => (write('bad.exr', content), verifyPart(readPart(join(folder, 'bad.exr'))));
  for (let at = 0; at < bytes.length; at += at < bytes.length - 20 ? 97 : 1)
    expect(open(bytes.map((byte, place) => (place === at ? byte ^ 0x80 : byte)))).toThrow(/bad.exr is a/);
  expect(open(bytes.subarray(0, -1))).toThrow('cut short');
  expect(open(render('--reference'))).toThrow('not rendered with --sample-range');
  expect(open('')).toThrow('it is empty');

  expect(run('merge a.exr b.exr --out a.exr')).toMatchObject({ status: 1, stderr: expect.stringContaining('a.exr') });
  expect(read('a.exr').equals(bytes)).toBe(true);
});

test.each([
  ['--sample-range 3-2', 'in order'],
  ['--sample-range 0-64', 'runs past sample 63'],
  ['--sample-range 0-1 --out a.png', 'needs an .exr'],
  ['--sample-range 0-1 --noise-target 0.1', 'Give --noise-target 0'],
  ['--device cuda:-1', 'cuda:N'],
  ['--frames 0-1 --time 1', 'which sets the time'],
])('%s is a wrong flag', async (flags, words) => {
  const program = createProgram();
  for (const command of program.commands) command.configureOutput({ writeErr: () => undefined });
  const parsed = program.parseAsync(`render model.gltf --out a.exr ${flags}`.split(' '), { from: 'user' });
  await expect(parsed).rejects.toMatchObject({ name: 'CommanderError', message: expect.stringContaining(words) });
});

test('a render never falls back from the card that it is given', () => {
  const result = workspace().run('render model.gltf --out a.exr --device cuda:999');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: Cannot use cuda:999: /) });
});
