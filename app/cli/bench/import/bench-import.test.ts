// Runs the built command line, with the real addon on the CPU and stand-ins for the peers.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { importScene } from '../../../import';
import { readMesh, scratchFolder } from '../../../import/testing/tiny-files';
import { makeScanMesh } from '../scan-mesh';
import { MESH_FORMATS, writeMeshFile } from './mesh-files';

const QUICKLY = '--only import --device cpu --size 16x16 --triangles 500';

let installed;
beforeAll(() => {
  installed = mkdtempSync(join(tmpdir(), 'tessera-cli-'));
  cpSync('out/cli', installed, { recursive: true });
});
afterAll(() => rmSync(installed, { recursive: true, force: true }));

/** The only programs on its path are `peers`, each a line of shell. */
function workspace(peers = {}) {
  const { folder, write } = scratchFolder();
  for (const [name, script] of Object.entries(peers)) {
    write(name, `#!/bin/sh\n${script}\n`);
    chmodSync(join(folder, name), 0o755);
  }
  const temporary = join(folder, 'temporary');
  mkdirSync(temporary);
  const options = { cwd: folder, encoding: 'utf8', env: { PATH: folder, TMPDIR: temporary } };
  const argsOf = (line) => [join(installed, 'tessera.mjs'), 'bench', ...line.split(' ')];
  return {
    folder,
    run: (line) => spawnSync(process.execPath, argsOf(line), options),
    start: (line) => spawn(process.execPath, argsOf(line), options),
    leftovers: () => readdirSync(temporary),
  };
}

test.each(MESH_FORMATS)(
  'the %s file holds the whole mesh, and needs no repair',
  async (format) => {
    const { folder, cacheDirectory } = scratchFolder();
    const mesh = makeScanMesh(20_000);
    const path = join(folder, `scan.${format}`);
    await writeMeshFile(path, format, mesh);
    const scene = await importScene(path, { cacheDirectory });
    expect(scene.counts.triangles).toBe(mesh.indices.length / 3);
    expect(scene.counts.triangles / 20_000).toBeCloseTo(1, 1);
    expect(scene.warnings).toEqual([]);
    const { normals, uv0 } = readMesh(scene.meshes[0]);
    expect([normals !== null, uv0 !== null]).toEqual([true, format !== 'ply']);
  },
  60_000,
);

test('measures each format, names the peers that are missing, and leaves no files', () => {
  const { run, folder, leftovers } = workspace();
  const result = run(`${QUICKLY} --out bench.json`);
  expect(result.status, result.stderr).toBe(0);
  expect(result.stdout).toMatch(/16x16, 1 sample[^]*blender +not installed[^]*assimp +not installed[^]*GLB +500/);
  const { peerVersions, runs } = JSON.parse(readFileSync(join(folder, 'bench.json'))).import;
  expect(peerVersions).toEqual({ blender: null, assimp: null });
  expect(runs.map(({ format, triangles }) => [format, triangles])).toEqual(MESH_FORMATS.map((format) => [format, 500]));
  for (const { tessera } of runs) {
    expect(tessera.sceneBytes).toBeGreaterThan(500 * 48);
    expect(tessera.peakBytes).toBeGreaterThan(tessera.sceneBytes);
  }
  expect(leftovers()).toEqual([]);
}, 60_000);

test("takes a peer's own time, and goes on after one that fails", () => {
  const { run } = workspace({
    blender: 'echo Blender 9.1; [ "$1" = --version ] || kill -KILL $$',
    assimp: 'echo Version 7.2; echo import took approx. 12.5 seconds',
  });
  const { peerVersions, runs } = JSON.parse(run(`${QUICKLY} --formats glb --json`).stdout).import;
  expect(peerVersions).toEqual({ blender: '9.1', assimp: '7.2' });
  expect(runs).toHaveLength(1);
  expect(runs[0].peers).toMatchObject({
    blender: { failure: 'it was ended by SIGKILL' },
    assimp: { seconds: 12.5, overTessera: 12.5 / runs[0].tessera.seconds },
  });
}, 60_000);

test('removes its files when it is interrupted', async () => {
  const { start, leftovers } = workspace();
  const child = start(`${QUICKLY},600,700 --peers none`);
  await once(child.stderr, 'data');
  expect(leftovers()).toHaveLength(1);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(leftovers()).toEqual([]);
}, 60_000);

test.each([
  ['--only import --formats glb,fbx', /glb, obj, ply/],
  ['--only import --triangles 1e6,', /whole number/],
  ['--only import model.glb', /makes its own files/],
  ['--peers none', /goes with --only import/],
])('refuses "%s"', (line, cause) => {
  expect(workspace().run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
});
