import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import electronPath from 'electron';
import { BLUE, GREEN, write, writeBall, writeSky } from './support/files';
import { expect, test } from './support/fixtures';
import { environmentIn, ROOT } from './support/tessera';

const LOG = 'config/Tessera/logs/tessera.log';

/** Starts the app as a file manager does, and rejects unless that process ends well. */
function startAgain(file, args, cwd = file()) {
  const flags = process.getuid() === 0 ? ['--no-sandbox'] : [];
  return promisify(execFile)(electronPath, [...flags, ROOT, ...args], { cwd, env: environmentIn(file()) });
}

test('later starts hand their files to the one window, which logs them for a bug report', async ({ launch, file }) => {
  mkdirSync(file('my job'));
  const green = await writeBall(file('my job/green ball.glb'), { color: GREEN });
  await writeBall(file('my job/blue ball.glb'), { color: BLUE });
  const launching = launch({ args: [await writeBall(file('red.glb')), writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])] });
  await expect.poll(() => existsSync(file(LOG)), { intervals: [10] }).toBe(true);
  await startAgain(file, ['--lang=en', 'blue ball.glb', '--disable-gpu'], file('my job'));
  const tessera = await launching;
  const { app } = tessera;
  const firstMenu = await app.evaluateHandle(({ Menu }) => Menu.getApplicationMenu());

  await test.step('while the first is still starting', async () => {
    await expect(tessera.title).toHaveText('blue ball.glb');
    await tessera.expectHueAt(0.5, 0.5, 'blue');
    await tessera.written('save-project', file('my job/blue.tessera'));
  });

  await test.step('with unsaved work, which stays if the user cancels', async () => {
    await tessera.chooseMenuItem('toggle-clay');
    await expect.poll(() => existsSync(file('config/Tessera/recovery'))).toBe(true);
    await tessera.answerQuestionsWith('Cancel');
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
    const writtenAt = () =>
      readdirSync(file('config'), { recursive: true })
        .filter((name) => !/Singleton|\.log$/.test(name))
        .map((name) => [name, statSync(file(`config/${name}`)).mtimeMs]);
    const before = [writtenAt(), readdirSync(file('run'))];
    await startAgain(file, [pathToFileURL(green).href]);
    await expect.poll(() => tessera.questions()).toEqual(['Save your changes to blue.tessera?']);
    expect([writtenAt(), readdirSync(file('run'))]).toEqual(before);
    expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible())).toBe(true);
    await expect(tessera.title).toContainText('blue.tessera');
  });

  await test.step('a URI among more than Chromium can hand over, and then a project', async () => {
    await tessera.answerQuestionsWith('Don’t Save');
    const textures = Array.from({ length: 200 }, (_, at) => `${'long '.repeat(40)}${at}.png`);
    await startAgain(file, [...textures, pathToFileURL(green).href]);
    await tessera.expectHueAt(0.5, 0.5, 'green');
    await startAgain(file, ['my job/blue.tessera']);
    await expect(tessera.title).toHaveText('blue.tessera');
    expect(app.windows()).toHaveLength(1);
  });

  await test.step('the recent files change within one menu, since Electron frees none', async () => {
    const shownIn = ({ Menu }, menu) => {
      const { submenu } = menu.getMenuItemById('recent');
      const labels = submenu.items.flatMap((_, at) => (submenu.isVisibleAt(at) ? submenu.getLabelAt(at) : []));
      return menu === Menu.getApplicationMenu() && labels.slice(0, 3);
    };
    const expected = ['blue.tessera', 'green ball.glb', 'blue ball.glb'].map((name) => file(`my job/${name}`));
    await expect.poll(() => app.evaluate(shownIn, firstMenu)).toEqual(expected);
  });

  await test.step('the diagnostics', async () => {
    await tessera.converge();
    await app.evaluate(
      ({ utilityProcess }, script) => {
        const { fork } = utilityProcess;
        utilityProcess.fork = (_, ...rest) => (utilityProcess.fork = fork)(script, ...rest);
      },
      write(file('crash.cjs'), 'throw new Error("last words")'),
    );
    await tessera.drop(green);
    await expect(tessera.notices).toContainText('Cannot open');
    await app.evaluate((_, home) => {
      process.env.HOME = home;
      void Promise.reject(new Error('nobody waits'));
    }, file());
    await tessera.chooseMenuItem('copy-diagnostics');
    await expect(tessera.notices.last()).toContainText('Copied the diagnostics');
    const text = await app.evaluate(({ clipboard }) => clipboard.readText());
    for (const line of [
      /^Tessera \d.*\nElectron \d/,
      /^Sandbox: o/m,
      /^NVIDIA driver: \S/m,
      /^Tracer: on (CUDA|the CPU .* because \w)/m,
      /^Budget: [\d.]+ MB/m,
      /^ {2}film: device [\d.]+ MB/m,
      /^ {2}shade\w*: launches [1-9]/m,
      /Showing ~\/my job\/green ball.glb \(meshes 1,/,
      /The importer says: [^]*last words/,
      /The importer's process ended unexpectedly/,
      /Notice \(error\): Cannot open/,
      /Uncaught rejection: Error: nobody waits/,
    ])
      expect(text).toMatch(line);
    expect(text).not.toContain(file());
    expect(readFileSync(file(LOG), 'utf8').match(/^ {2}Electron /gm)).toHaveLength(1);
  });
});

test('it starts where neither the lock nor the log can be written', async ({ launch, file }) => {
  write(file('config/Tessera/logs'), '');
  mkdirSync(file('config/Tessera/SingletonLock/taken'), { recursive: true });
  const tessera = await launch({ args: [await writeBall(file('red.glb')), writeSky(file('grey.hdr'), [1, 1, 1])] });
  await tessera.expectHueAt(0.5, 0.5, 'red');
  await tessera.chooseMenuItem('show-log');
  await expect(tessera.notices).toContainText('There is no log');
});
