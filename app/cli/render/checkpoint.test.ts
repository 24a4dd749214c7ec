import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { peekCheckpoint } from '../../engine/checkpoint';
import { decodeExr } from '../../import/environment/decode-exr';
import { png, scratchFolder } from '../../import/testing/tiny-files';
import { RenderCheckpoint } from './checkpoint';
import { HEAD_ON, workspace } from '../testing/workspace';

const SIZE = { width: 64, height: 48 };
const HEADER_BYTES = 68;
const SHOT = '--size 64x48 --launch-ms 1';

test.each(['SIGKILL', 'SIGTERM'])('after %s, a render goes on to the same image', async (signal) => {
  const { folder, start, run, read, render } = workspace();
  const path = join(folder, 'saved');
  const saving = `${SHOT} --checkpoint saved --checkpoint-seconds 0.01`;
  const child = start(`render model.gltf --device cpu --out out.exr --spp 1000000 ${saving}`);
  const ended = Promise.all([text(child.stderr), once(child, 'exit')]);
  await vi.waitUntil(() => existsSync(path), { timeout: 30_000 });
  child.kill(signal);
  const [notes] = await ended;
  expect(child.signalCode).toBe(signal);
  expect(/Stopped with [\d.]+ samples in saved/.test(notes)).toBe(signal === 'SIGTERM');
  expect(readdirSync(folder)).not.toContain('out.exr');

  const samples = Math.ceil(peekCheckpoint(path, SIZE).startedItems / (64 * 48)) + 2;
  const resumed = run(`render model.gltf --device cpu --out resumed.exr --spp ${samples} ${saving}`);
  expect(resumed.stderr).toMatch(/Going on from [\d.]+ samples/);
  expect(read('resumed.exr').equals(render(`${SHOT} --spp ${samples}`))).toBe(true);
  expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([]);
});

test('a finished render goes on to more samples, in another folder with another cache', () => {
  const [here, there] = [workspace(), workspace()];
  here.render('--checkpoint saved');
  there.write('saved', here.read('saved'));
  expect(there.render('--checkpoint saved --spp 7').equals(here.render('--spp 7'))).toBe(true);
  expect(peekCheckpoint(join(there.folder, 'saved'), { width: 16, height: 16 }).startedItems).toBe(7 * 256);
});

test('refuses a file that it cannot go on from, and leaves it alone', () => {
  const { run, read, write, render } = workspace();
  render('--checkpoint saved');
  const expectRefusal = (file, flags, cause) => {
    const before = read(file);
    const result = run(`render --device cpu --size 16x16 --out no.exr --checkpoint ${file} ${flags}`);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
    expect(read(file).equals(before)).toBe(true);
  };
  // These two are refused before the model is looked for.
  expectRefusal('saved', 'gone.glb --spp 3', /more than the 3 samples asked for: give --spp 4/);
  expectRefusal('out.exr', 'gone.glb', /out\.exr is not a checkpoint/);
  write(
    'flipped',
    read('saved').map((byte, at) => (at === 500 ? byte ^ 1 : byte)),
  );
  expectRefusal('flipped', 'model.gltf', /flipped is a damaged checkpoint/);
  write('map.png', png(1, 1, [9, 9, 9, 255]));
  expectRefusal('saved', 'model.gltf', /saved is the checkpoint of another render/);
});

/** Written by the first release that had checkpoints. Never change it: users have files like it. */
const VERSION_1 = `
VFNDSwEAAAACAAAAAQAAAAgAAAAAAAAAAAAAAAAAUEJaNgLPF87zHLvA+S3YhtHD4HaSKlkoh+SgmkmImxhs0iitQOEAAIm6CQEAAA8qAADAAAAA
DyoAAMAAAAAAAAAAAAAAAPgkWuyzAAAAAICvT0kBAAD4JFrsswAAAAAAAAAAAAAA9L1Bag==`;
const TEXELS = [1.038002, 0.75, 0.75, 1, 0.702825, 1.286372, 0.702825, 1];

test('opens a checkpoint of format 1', () => {
  const { write, render } = workspace();
  write('saved', Buffer.from(VERSION_1, 'base64'));
  const { texels } = decodeExr(render(`--size 2x1 --env 1,1,1 ${HEAD_ON} --checkpoint saved`));
  expect([...texels]).toEqual(TEXELS.map((value) => expect.closeTo(value, 5)));
});

/** By the same release, which left out this scene's coat and its lamp. Never change it either. */
const BEFORE_LAYERS = `
VFNDSwEAAAACAAAAAQAAAAgAAAAAAAAAAAAAAAAAUEJ1y6EAz/BNc8v+NUMnVf56HgyHxXzWGk7e6AK/I00UfgftG0YAQDPU/gAAAABAM9T+AAAA
AEAz1P4AAAAAAAAAAAAAAAAgsD0ZAQAAACCwPRkBAAAAILA9GQEAAAAAAAAAAAAAwtKcCA==`;

test('goes on without layers and lights from a checkpoint that was begun without them', () => {
  const { write, read, run } = workspace({
    materials: [
      { pbrMetallicRoughness: { metallicFactor: 0 }, extensions: { KHR_materials_clearcoat: { clearcoatFactor: 1 } } },
    ],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 100 }] } },
    nodes: [{ mesh: 0 }, { translation: [0, 0, 1], extensions: { KHR_lights_punctual: { light: 0 } } }],
  });
  write('saved', Buffer.from(BEFORE_LAYERS, 'base64'));
  const resume = (flags) =>
    run(`render model.gltf --device cpu --size 2x1 --env 1,1,1 ${HEAD_ON} --checkpoint saved --out out.exr ${flags}`);
  for (const flag of ['--env-rotation 5', '--filter gaussian', '--light point:at=0,0,1']) {
    expect(resume(flag), flag).toMatchObject({ status: 1, stderr: expect.stringContaining('another render') });
  }
  // The second run reads what the first wrote.
  for (const [before, after] of [
    [4, 64],
    [64, 256],
  ]) {
    expect(resume(`--spp ${after}`).stderr).toMatch(new RegExp(`no file lights[^]*Going on from ${before} samples`));
  }
  expect(decodeExr(read('out.exr')).texels[0]).toBeCloseTo(1, 1);
});

const TURNED = { index: 0, extensions: { KHR_texture_transform: { rotation: 1 } } };
const COAT = { clearcoatFactor: 1, clearcoatNormalTexture: { index: 0 } };
const GLASS = {
  'model.obj': 'mtllib model.mtl\nusemtl Glass\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
  'model.mtl': 'newmtl Glass\nKd 0.5 0.5 0.5\nd 0.25\nNi 1.5\nillum 7\n',
};
/** That release's headers, for models whose meshes or core materials import differently now. Never change them. */
test.each([
  [
    'a turned normal map',
    'model.gltf',
    { normalTexture: TURNED },
    'VFNDSwEAAAACAAAAAQAAAAgAAAAAAAAAAAAAAAAAUEICkpcax+UNgpy3insxRmEosDw2czycKd7SEQklyvlPnIewlPE=',
  ],
  [
    "a coat's normal map",
    'model.gltf',
    { extensions: { KHR_materials_clearcoat: COAT } },
    'VFNDSwEAAAACAAAAAQAAAAgAAAAAAAAAAAAAAAAAUEKnpMPsw8XIrQHWcHmu8FXQSmEWDwzZnY3EiAuIXxxquWjIVsw=',
  ],
  [
    'glass in an OBJ',
    'model.obj',
    {},
    'VFNDSwEAAAACAAAAAQAAAAgAAAAAAAAAAAAAAAAAUEIK2twyfRuKvjWhoblw/2Kc7UOwB8OwqO2SJ4Qfyk9Tmnq1stQ=',
  ],
])('goes on from an early checkpoint of %s', (_, model, material, header) => {
  const { write, run } = workspace({ materials: [material] });
  for (const [name, text] of Object.entries(GLASS)) write(name, text);
  const sums = Buffer.from(BEFORE_LAYERS, 'base64').subarray(HEADER_BYTES);
  write('saved', Buffer.concat([Buffer.from(header, 'base64'), sums]));
  const { stderr } = run(
    `render ${model} --device cpu --size 2x1 --env 1,1,1 --spp 8 --checkpoint saved --out out.exr`,
  );
  expect(stderr).toMatch(/Going on from 4 samples[^]*Saved/);
});

function clockedCheckpoint(path, writingMs) {
  const clock = { ms: 0, items: 0 };
  const tracer = {
    filmState: () => ({ startedItems: ++clock.items, unitsPerRadiance: 1 }),
    readSums: () => (clock.ms += writingMs),
  };
  const shot = { scene: null, environment: { map: null, color: [1, 1, 1] }, view: { ...SIZE, camera: {} } };
  const checkpoint = new RenderCheckpoint(path, 30, shot, () => clock.ms);
  checkpoint.save(tracer);
  return (laterMs) => ((clock.ms = writingMs + laterMs), checkpoint.isDue);
}

test('saves less often when writing is slow', () => {
  const { folder } = scratchFolder();
  expect([29_000, 31_000].map(clockedCheckpoint(join(folder, 'quick'), 100))).toEqual([false, true]);
  expect([99_000, 101_000].map(clockedCheckpoint(join(folder, 'slow'), 10_000))).toEqual([false, true]);
});

test('only warns when the checkpoint cannot be written', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValueOnce(true);
  clockedCheckpoint(join(scratchFolder().folder, 'gone/saved'), 0);
  expect(write).toHaveBeenCalledWith(expect.stringMatching(/^warning: Cannot write .*saved: no such file/));
  write.mockRestore();
});
