// Installs the .deb on this machine, uses it as an ordinary user, and removes it.
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { compilerIn } from '../../app/engine/kernels/compile-variant';
import { loadAddon } from '../../app/engine/load-addon';
import { DEB } from '../../scripts/package/config';
import { BLUE, write, writeBall } from '../support/files';
import { expect, expectRedBallFrom, makeLight, test } from './fixtures';
import { asRoot } from './user';

const HOME = '/opt/tessera';
const NATIVE = `${HOME}/resources/native`;
const ENTRY = '/usr/share/applications/tessera.desktop';
const hasDriver = existsSync('/dev/nvidiactl');

const output = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const isInstalled = () => spawnSync('dpkg-query', ['--show', 'tessera']).status === 0;

let isOurs = false;
const remove = () => asRoot('apt-get', 'purge', '--yes', 'tessera');

test.describe.configure({ mode: 'serial' });

test.beforeAll(() => {
  expect(isInstalled(), 'This test would remove the Tessera that is installed').toBe(false);
  isOurs = true;
  asRoot('apt-get', 'install', '--yes', '--no-install-recommends', resolve(DEB));
});

test.afterAll(() => isOurs && isInstalled() && remove());

test('the desktop knows the app, its icon and its files', async ({ user }) => {
  expect(output('desktop-file-validate', ENTRY)).toBe('');
  expect(existsSync('/usr/share/icons/hicolor/512x512/apps/tessera.png')).toBe(true);
  const files = [
    await writeBall(user.file('ball.glb')),
    write(user.file('BOX.OBJ'), 'v 0 0 0\n'),
    write(user.file('scan.ply'), 'ply\n'),
    write(user.file('look.tessera'), '{}\n'),
  ];
  for (const file of files) {
    const [, type] = /standard::content-type: (.*)/.exec(user.run('/usr/bin/gio', 'info', file));
    expect(user.run('/usr/bin/gio', 'mime', type), file).toContain('tessera.desktop');
  }
});

test('the fuses are set', async () => {
  const wire = await getCurrentFuseWire(`${HOME}/tessera`);
  const expected = {
    RunAsNode: '0',
    EnableNodeOptionsEnvironmentVariable: '0',
    EnableNodeCliInspectArguments: '0',
    GrantFileProtocolExtraPrivileges: '0',
    OnlyLoadAppFromAsar: '1',
  };
  const states = Object.keys(expected).map((name) => [name, String.fromCharCode(wire[FuseV1Options[name]])]);
  expect(Object.fromEntries(states)).toEqual(expected);
});

test('a sandboxed window traces a dropped model, and takes the next from the file manager', async ({ user }) => {
  const [, program] = /^Exec=(\S+) %U$/m.exec(readFileSync(ENTRY, 'utf8'));
  const tessera = await user.openWindow(program);
  await makeLight(tessera);
  await tessera.drop(await writeBall(user.file('red.glb')));
  await expect(tessera.title).toHaveText('red.glb');
  await tessera.expectTraced((picture) => picture.hueAt(0.5, 0.5)).toBe('red');
  await tessera.expectHueAt(0.5, 0.5, 'red');
  if (!hasDriver) await expect(tessera.page.getByText(/no NVIDIA driver/i).first()).toBeVisible();

  const devtools = await tessera.page.context().browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const page = processInfo.find(({ type }) => type === 'renderer').id;
  const status = readFileSync(`/proc/${page}/status`, 'utf8');
  expect(status).toMatch(new RegExp(`^Uid:\\s+${user.uid}\\s`, 'm'));
  expect(status).toMatch(/^Seccomp:\s+2$/m);
  expect(status, 'a second id, in a namespace of its own').toMatch(/^NSpid:\s+\d+\s+\d+/m);
  expect(statSync(`${HOME}/chrome-sandbox`)).toMatchObject({ uid: 0, mode: 0o104755 });

  const blue = await writeBall(user.file('blue ball.glb'), { color: BLUE });
  const [exitCode] = await once(user.start(program, [pathToFileURL(blue).href]), 'exit');
  expect(exitCode).toBe(0);
  await expect(tessera.title).toHaveText('blue ball.glb');
  await tessera.expectHueAt(0.5, 0.5, 'blue');
  expect(tessera.errors).toEqual([]);
});

test('`tessera` renders and denoises with no display and no Node, and reads a volume', async ({ user }) => {
  await expectRedBallFrom(user, '/usr/bin/tessera', '--denoise');
  copyFileSync('app/import/volume/fixtures/half-grid.vdb', user.file('smoke.vdb'));
  expect(JSON.parse(user.run('/usr/bin/tessera', 'inspect', 'smoke.vdb', '--json')).voxels).toBeGreaterThan(0);
});

test('it holds kernels for each kind of card, an NVRTC that compiles, and the licences', async ({ user }) => {
  const kernels = JSON.parse(user.run('/usr/bin/tessera', 'kernels', '--json'));
  expect(new Set(kernels.map(({ arch }) => arch))).toEqual(new Set(['sm_75', 'sm_80', 'sm_86', 'sm_90', 'sm_120']));

  delete process.env.TESSERA_NVRTC;
  const request = { type: 'MeshShadowKernel', isFused: true, features: 0, arch: 'sm_90', mostRegisters: 64 };
  const { image } = await compilerIn(NATIVE, loadAddon(NATIVE).variantSources())(request, new AbortController().signal);
  expect(image.toString('latin1')).toMatch(/^.ELF/);

  for (const part of ['denoise', 'volume', 'nvrtc', 'node'])
    expect(readdirSync(`${NATIVE}/${part}`)).toContain('NOTICES.txt');
  expect(readFileSync(readlinkSync('/usr/share/doc/tessera/copyright'), 'utf8')).toMatch(/^three \d/m);
  expect(readdirSync(HOME)).toEqual(expect.arrayContaining(['BUILD.txt', 'LICENSES.chromium.html']));
});

test('removing it leaves nothing behind', () => {
  const ours = output('dpkg-query', '--listfiles', 'tessera').match(/^.*tessera.*$/gm);
  remove();
  expect(ours.filter((path) => lstatSync(path, { throwIfNoEntry: false }))).toEqual([]);
  expect(readFileSync('/usr/share/mime/globs2', 'utf8')).not.toContain('tessera');
});
