// Runs the built command line, copied out of the checkout, with the real addon on the CPU.
import { spawn, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { png, scratchFolder } from '../../import/testing/tiny-files';
import { TinyGltf, texturedWith } from '../../import/testing/tiny-gltf';

export const [RED, GREEN, BLUE, WHITE] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
];
export const HEAD_ON = '--look-from=0,0,1 --look-at=0,0,0 --fov 90';

let installed: string;
beforeAll(() => {
  installed = mkdtempSync(join(tmpdir(), 'tessera-cli-'));
  cpSync('out/cli', installed, { recursive: true });
});
afterAll(() => rmSync(installed, { recursive: true, force: true }));

/** A folder that holds model.gltf: unless `json` says otherwise, a square with a colour in each quarter. */
export function workspace(json = {}) {
  const { folder, write, cacheDirectory } = scratchFolder();
  const texels = [RED, GREEN, BLUE, WHITE].flatMap((color) => [...color, 1].map((v) => v * 255));
  write('map.png', png(2, 2, texels));
  const nearest = { textures: [{ source: 0, sampler: 0 }], samplers: [{ magFilter: 9728 }] };
  write('model.gltf', new TinyGltf().text({ ...texturedWith('map.png'), ...nearest, ...json }));
  const options = { cwd: folder, env: { ...process.env, TESSERA_CACHE_DIR: cacheDirectory } };
  const argsOf = (line: string): string[] => [join(installed, 'tessera.mjs'), ...line.split(' ')];
  const read = (name: string): Buffer => readFileSync(join(folder, name));
  const run = (line: string) => spawnSync(process.execPath, argsOf(line), { ...options, encoding: 'utf8' });
  const start = (line: string) => {
    const child = spawn(process.execPath, argsOf(line), options);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  const render = (flags: string, out = 'out.exr'): Buffer => {
    const result = run(`render model.gltf --device cpu --size 16x16 --spp 4 --out ${out} ${flags}`.trim());
    expect(result, result.stderr).toMatchObject({ status: 0, stdout: '' });
    return read(out);
  };
  return { folder, write, read, run, start, render };
}
