import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { targetDistance } from '../../document/lens';
import { decodeExr } from '../../import/environment/decode-exr';
import { readPart } from '../farm/part-file';
import { filmedWorkspace } from '../testing/filmed';
import { workspace } from '../testing/workspace';

const RENDER = 'render model.gltf --device cpu --size 16x16 --spp 4';

test("a frame of an animation is the still at its time, through the file's camera", () => {
  const { run, read, render, folder } = filmedWorkspace();
  const shot = '--camera 0 --fps 4 --shutter 1 --env 1,2,3';
  expect(run(`${RENDER} ${shot} --frames all --out f.exr --stats f.json`).stderr).toContain('Animation: frames 0-3');
  const names = readdirSync(folder).filter((name) => /^f\..*exr/.test(name));
  expect(names).toEqual(['f.0000.exr', 'f.0001.exr', 'f.0002.exr', 'f.0003.exr']);
  expect(read('f.0003.exr').equals(render(`${shot} --time 0.75`))).toBe(true);
  expect(read('f.0003.exr').equals(read('f.0002.exr'))).toBe(false);
  expect(JSON.parse(read('f.0002.json'))).toMatchObject({ frame: 2, samples: 4 });
});

test('frames keep one framing, ground and exposure, however the job is cut by frames and samples', () => {
  const { run, read, folder } = filmedWorkspace();
  const job = `${RENDER} --fps 4 --ground --no-denoise --env 9,9,9 --light point:at=0,2,1`;
  expect(run(`${job} --frames 0-3 --out whole.png`).stderr.match(/metered/g)).toHaveLength(1);
  for (const range of ['0', '1-3']) run(`${job} --frames 2-3 --sample-range ${range} --out ${range}_##.exr`);
  const [early, late] = ['0_02.exr', '0_03.exr'].map((name) => readPart(join(folder, name)).job.camera);
  expect(targetDistance(late)).toBeCloseTo(targetDistance(early), 9);
  const parts = '0_02.exr 0_03.exr 1-3_02.exr 1-3_03.exr';
  expect(run(`merge ${parts} --out cut.####.png`).status).toBe(0);
  for (const frame of [2, 3]) expect(read(`cut.000${frame}.png`).equals(read(`whole.000${frame}.png`))).toBe(true);
  expect(run(`merge ${parts} --out one.png`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/0_03.exr is a part of a different job.*its frame is 3, not 2.*####/),
  });
});

test('a turntable goes round the target, and a model with no animation gets one', () => {
  const { run, read, render } = workspace();
  const shot = '--aov basecolor --look-at=0,0,0 --fov 90';
  run(`${RENDER} ${shot} --look-from=0,0,2 --turntable 2 --fps 4 --frames 1 --out t.exr`);
  const seen = decodeExr(read('t.0001.exr')).texels;
  const expected = decodeExr(render(`${shot} --look-from=${-Math.SQRT2},0,${Math.SQRT2}`)).texels;
  expect(Math.max(...seen.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-4);
  expect(run(`${RENDER} ${shot} --look-from=0,0,2 --frames 15 --out u.exr`).stderr).toContain('has no animation');
  expect(read('u.0015.exr').equals(read('t.0001.exr'))).toBe(true);
});
