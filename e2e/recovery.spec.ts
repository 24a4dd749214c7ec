import { GREEN, writeBall } from './support/files';
import { expect, test } from './support/fixtures';

/** Kills the app's own child once there is one other than `previous`, and returns its id. */
async function kill(tessera, role, previous) {
  let pid;
  await expect.poll(async () => (pid = (await tessera.child(role))?.pid ?? previous)).not.toBe(previous);
  process.kill(pid, 'SIGKILL');
  return pid;
}

test('a dead engine is replaced, with the same scene and camera', async ({ tessera }) => {
  const opened = await tessera.frame();
  await tessera.page.mouse.move(150, 200);
  await tessera.page.mouse.wheel(0, 300);
  const before = await tessera.converge({ after: opened });

  await kill(tessera, 'tracer');
  await expect(tessera.notices).toContainText('The tracer was restarted');
  const after = await tessera.converge({ samples: 6 });
  expect(after).toMatchObject({ camera: before.camera, exposureStops: before.exposureStops, samples: 6 });
  await tessera.button('Dismiss').click();
  await tessera.expectHueAt(0.5, 0.5, 'red');
});

test('an engine that keeps dying is left stopped until the user asks, or opens a model', async ({ tessera, file }) => {
  let pid;
  for (let fault = 0; fault < 4; fault++) pid = await kill(tessera, 'tracer', pid);
  await expect(tessera.page.getByRole('alert')).toContainText('The tracer keeps stopping');
  await expect(tessera.activity).toHaveText('Stopped');

  await tessera.button('Start it again').click();
  await tessera.converge({ samples: (await tessera.frame()).samples + 1 });
  await tessera.expectHueAt(0.5, 0.5, 'red');

  await kill(tessera, 'tracer', pid);
  await expect(tessera.activity).toHaveText('Stopped');
  await tessera.app.evaluate(({ BrowserWindow }) => {
    globalThis.titles = [];
    BrowserWindow.getAllWindows()[0].setTitle = (title) => globalThis.titles.push(title);
  });
  await tessera.drop(await writeBall(file('green.glb'), { color: GREEN }));
  await tessera.expectHueAt(0.5, 0.5, 'green');
  expect(await tessera.app.evaluate(() => globalThis.titles)).toEqual(['Tessera', 'green.glb – Tessera']);
});

test('a dead importer is reported, and the next load works', async ({ tessera, file }) => {
  await expect.poll(() => tessera.child('importer')).toBeUndefined();
  await tessera.freezeNextImporter();
  await tessera.drop(await writeBall(file('green.glb'), { color: GREEN }));
  await kill(tessera, 'importer');
  await expect(tessera.notices).toHaveText(/Cannot open green\.glb.*importer's process ended/);
  await expect(tessera.title).toHaveText('red.glb');

  await tessera.drop(file('green.glb'));
  await expect(tessera.notices).toHaveCount(0);
  await tessera.expectHueAt(0.5, 0.5, 'green');
});

test('a reloaded page shows the same image with no new tracing', async ({ tessera }) => {
  const before = await tessera.frame();
  await tessera.app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.reload();
    return new Promise((loaded) => webContents.once('did-finish-load', () => loaded()));
  });
  expect(await tessera.fullFrame()).toEqual(before);
  await tessera.expectHueAt(0.5, 0.5, 'red');
});
