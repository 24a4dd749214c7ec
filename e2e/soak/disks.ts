// `npm run soak:disks`: saves everything onto real full and read-only file systems. It is no part of `npm test`, since
// it must be allowed to mount them.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasFfmpeg } from '../../app/main/exporting/video';
import { GREEN, writeBall, writeSky } from '../support/files';
import { expect, test as base } from '../support/fixtures';
import { ROOT } from '../support/tessera';

const TROUBLES = {
  'no space left on device': {
    begin: (folder) => expect(() => writeFileSync(join(folder, 'filler'), Buffer.alloc(2 ** 25))).toThrow('ENOSPC'),
    end: (folder) => rmSync(join(folder, 'filler')),
  },
  'read-only file system': {
    begin: (folder) => execFileSync('mount', ['-o', 'remount,ro', folder]),
    end: (folder) => execFileSync('mount', ['-o', 'remount,rw', folder]),
  },
};

const test = base.extend({
  /** Makes a folder of the test's a file system of its own. */
  async disk({ file }, use) {
    const mounted = [];
    await use((name) => {
      mkdirSync(file(name));
      execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=24m', 'tmpfs', file(name)]);
      return mounted[mounted.push(file(name)) - 1];
    });
    for (const folder of mounted) execFileSync('umount', ['--lazy', folder]);
  },
});

/** The log takes what room its last block has. */
const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !/Singleton|\.log$/.test(name) && statSync(join(folder, name)).isFile())
    .map((name) => [name, name === 'filler' || readFileSync(join(folder, name), 'base64')]);

async function expectNotice(tessera, title, cause) {
  const notice = tessera.notices.filter({ hasText: title });
  await expect(notice).toContainText(cause, { ignoreCase: true });
  console.log(`  ${(await notice.innerText()).replaceAll(/\n+/g, ': ')}`);
  await notice.getByRole('button', { name: 'Dismiss' }).click();
}

async function open(launch, file) {
  const args = [await writeBall(file('red.glb')), writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])];
  const tessera = await launch({ args, size: [640, 400] });
  await tessera.converge({ samples: 1 });
  return tessera;
}

for (const [cause, { begin, end }] of Object.entries(TROUBLES)) {
  test(`the window loses nothing to "${cause}"`, async ({ disk, launch, file }) => {
    const folders = ['job', 'config', 'scenes'].map(disk);
    const tessera = await open(launch, file);
    const call = (name, request) => tessera.page.evaluate(([n, r]) => window.tessera[n](r), [name, request]);
    const unsaved = tessera.page.getByRole('img', { name: 'Unsaved changes' });
    const exporting = (kind, format) => () =>
      call('exportPictures', { kind, format, transparent: false, layers: false, frames: 2, framesPerSecond: 30 });
    const choosing = (id) => () => tessera.chooseMenuItem(id);
    const saves = [
      ['a.tessera', choosing('save-project'), 'The project was not saved'],
      ['b.tessera', choosing('save-project-as'), 'The project was not saved'],
      ['a.png', choosing('save-image'), 'The image was not saved'],
      ['a.exr', choosing('save-layers'), 'The layers were not saved'],
      ['a.json', choosing('export-stats'), 'The statistics were not exported'],
      ['a.glb', choosing('export-glb'), 'The scene was not exported'],
      ['a.jpg', exporting('still', 'jpg'), 'The export failed'],
      ...((await hasFfmpeg()) ? [['a.mp4', exporting('turntable', 'mp4'), 'The export failed']] : []),
    ];
    await call('changeSettings', { outputWidth: 64, outputHeight: 64 });
    await call('changeLimits', { budgetBytes: 2 ** 31 });
    await tessera.written('save-project', file('job/a.tessera'));
    for (const [name] of saves.slice(1)) writeFileSync(file(`job/${name}`), 'old');
    await tessera.chooseMenuItem('toggle-clay');
    await expect.poll(() => contentsOf(file('config')).some(([name]) => name.endsWith('.tessera'))).toBe(true);

    folders.forEach(begin);
    const before = folders.map(contentsOf);
    await call('changeSettings', { bounces: 3 });
    await expectNotice(tessera, 'A crash would lose unsaved work', cause);
    await call('changeLimits', { budgetBytes: null });
    await expectNotice(tessera, 'The budget lasts only until you quit', cause);
    await call('changePreferences', { trackpad: true });
    await expectNotice(tessera, 'Preferences and recent files', cause);
    await tessera.drop(await writeBall(file('green.glb'), { color: GREEN, radius: 2 }));
    await expectNotice(tessera, 'Cannot open green.glb', cause);
    for (const [name, save, title] of saves) {
      await tessera.answerDialogsWith(file(`job/${name}`));
      await save();
      await expectNotice(tessera, title, cause);
    }
    await tessera.answerQuestionsWith('Save');
    await tessera.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await expectNotice(tessera, 'The project was not saved', cause);
    await expect(unsaved).toBeVisible();
    expect(folders.map(contentsOf)).toEqual(before);

    end(folders[0]);
    const closed = tessera.app.waitForEvent('close');
    await tessera.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await closed;
    expect(JSON.parse(readFileSync(file('job/a.tessera')))).toMatchObject({
      edits: { clay: true },
      settings: { bounces: 3 },
    });

    // With its settings folder still in that state, it starts.
    end(folders[2]);
    await (await open(launch, file)).expectHueAt(0.5, 0.5, 'red');
  });

  test(`the command line loses nothing to "${cause}"`, async ({ disk, file }) => {
    const job = disk('job');
    const model = await writeBall(file('red.glb'));
    const outputs = [
      ['--out', 'job/a.png'],
      ['--out', 'job/a.exr'],
      ...['--stats', '--trace', '--checkpoint'].map((flag) => ['--out', 'a.png', flag, `job/${flag.slice(2)}`]),
    ];
    const render = (flags, spp, cache = 'scenes') =>
      spawnSync(
        process.execPath,
        [join(ROOT, 'out/cli/tessera.mjs'), 'render', model, ...flags, '--spp', spp, '--size', '32x32', '--reference'],
        {
          ...{ cwd: file(), encoding: 'utf8', env: { ...process.env, TESSERA_CACHE_DIR: file(cache) } },
        },
      );
    for (const flags of outputs) expect(render(flags, '1').status).toBe(0);
    begin(job);
    const before = contentsOf(job);
    const runs = [...outputs.map((flags) => [flags, 'scenes']), [['--out', 'a.png'], 'job']];
    for (const [flags, cache] of runs) {
      const { status, stderr } = render(flags, '2', cache);
      console.log(`  ${/^(error|warning): .*/m.exec(stderr)?.[0]}`);
      // A checkpoint that fails on the way does not cost the render.
      expect(status).toBe(flags.includes('--checkpoint') && /^warning: /m.test(stderr) ? 0 : 1);
      expect(stderr).toContain(cause.replace(' file system', ''));
      expect(stderr).not.toMatch(/^\s+at /m);
    }
    expect(contentsOf(job)).toEqual(before);
  });
}

test('with its run folder full, the tracer says what it cannot keep, and goes on', async ({ disk, launch, file }) => {
  const [cause, { begin, end }] = Object.entries(TROUBLES)[0];
  const folder = disk('run');
  const tessera = await open(launch, file);
  const { pid } = await tessera.child('tracer');
  begin(folder);
  await tessera.converge({ samples: 2 });
  await expectNotice(tessera, 'A fault would lose the newest samples', cause);
  await tessera.resize([900, 600]);
  await expectNotice(tessera, 'Frames cannot reach the window', cause);
  end(folder);
  await tessera.converge({ samples: 3 });
  expect((await tessera.child('tracer')).pid).toBe(pid);
  expect(readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.partial'))).toEqual([]);
});
