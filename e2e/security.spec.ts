import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test as base } from './support/fixtures';
import { ROOT } from './support/tessera';

const test = base.extend({
  /** A local server that counts its connections. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async server({}, use) {
    const state = { connections: 0 };
    const server = createServer((_, response) => response.end()).on('connection', () => state.connections++);
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    await use(Object.assign(state, { url: `http://127.0.0.1:${server.address().port}/` }));
    server.close();
  },
});

test('the page is sandboxed, runs only its own scripts and has no permissions', async ({ tessera: { app, page } }) => {
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(await page.evaluate(() => [typeof require, typeof process, typeof window.tessera.openPaths])).toEqual(
    Array(3).fill('undefined'),
  );

  const violated = await page.evaluate(() => {
    const violation = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    return violation;
  });
  expect(violated).toBe('script-src-elem');
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied');
});

test('the page cannot fetch, navigate or open windows', async ({ tessera: { app, page }, server, file }) => {
  for (const url of [server.url, pathToFileURL(file('red.glb')).href]) {
    await expect(page.evaluate((url) => fetch(url, { mode: 'no-cors' }), url)).rejects.toThrow('Failed to fetch');
    expect(await page.evaluate((url) => window.open(url), url)).toBeNull();
  }
  await expect(app.evaluate(({ net }, url) => net.fetch(url), server.url)).rejects.toThrow('ERR_');

  const address = page.url();
  const prevented = await app.evaluate(({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, server.url);
  expect(prevented).toBe(true);
  expect(await page.evaluate(() => location.href)).toBe(address);
  expect(app.windows()).toHaveLength(1);
  expect(server.connections).toBe(0);
});

test('the app asks for nothing on the network', async ({ launch, file }) => {
  const tessera = await launch({ args: [`--log-net-log=${file('net.json')}`] });
  await tessera.converge({ samples: 1 });
  await tessera.app.close();
  const log = readFileSync(file('net.json'), 'utf8');
  expect(log).toContain('"events"');
  expect(log.match(/"url":"(http|ws)[^"]*"/g)).toBeNull();
});

test('main refuses malformed calls, and calls from another window', async ({ tessera }) => {
  const { app, page } = tessera;
  const before = await tessera.frame();
  for (const [name, request] of [
    ['run', 'format-disk'],
    ['changeSettings', { sampleLimit: 0.5 }],
    ['changeSettings', { modelPath: 'other.glb' }],
    ['changeModel', { id: 1, change: { searchPaths: ['textures'] } }],
    ['resizeViewport', { width: 1e6, height: 1 }],
    ['moveCamera', { epoch: 1, camera: { ...before.camera, position: [NaN, 0, 0] } }],
  ]) {
    const call = page.evaluate(([name, request]) => window.tessera[name](request), [name, request]);
    await expect(call).rejects.toThrow(`Refused ${name}`);
  }
  await expect(page.evaluate(() => window.tessera.openFiles([new File([], 'red.glb')], 'open'))).rejects.toThrow(
    'Refused',
  );

  const fromStranger = await app.evaluate(
    async ({ BrowserWindow }, { preload, url }) => {
      const stranger = new BrowserWindow({ show: false, webPreferences: { preload, sandbox: true } });
      await stranger.loadURL(url);
      const outcome = await stranger.webContents.executeJavaScript(`tessera.run('toggle-pause').catch(String)`);
      stranger.destroy();
      return outcome;
    },
    { preload: join(ROOT, 'out/preload/index.cjs'), url: page.url() },
  );
  expect(fromStranger).toContain("did not come from Tessera's window");
  await expect(tessera.button('Pause')).toBeVisible();
  expect(await tessera.frame()).toEqual(before);
});

test('the frame file is private to the user, and gone after quitting', async ({ tessera, file }) => {
  const { width, height } = await tessera.frame();
  const holdsFrame = () =>
    readdirSync(file('run'), { recursive: true }).some(
      (name) => name.includes('File System') && statSync(file(`run/${name}`)).size >= width * height * 4,
    );
  const runDirectory = readdirSync(file('run')).find((name) => name.startsWith('tessera-run-'));
  expect(statSync(file(`run/${runDirectory}`)).mode & 0o777).toBe(0o700);
  expect(holdsFrame()).toBe(true);
  await tessera.app.close();
  expect(holdsFrame()).toBe(false);
});
