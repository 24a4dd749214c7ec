import { injectFault, kill, killEngineAtStage, recover } from './support/faults';
import { GREEN, writeBall } from './support/files';
import { expect, test } from './support/fixtures';

const FAULTS = {
  timeout: /time.*Launches are now cut to 4 ms/is,
  hang: /did not answer.*Launches are now cut to 2 ms/s,
  illegalAddress: /illegal/i,
  launchFailure: /launch fail/i,
  eccError: /cannot be corrected/,
};

test('a kill and each fault of the device lose nothing, and the image comes out the same', async ({
  tessera,
  file,
}) => {
  const opened = await tessera.frame();
  await tessera.page.mouse.move(150, 200);
  await tessera.page.mouse.wheel(0, 300);
  await tessera.type('Exposure', -1);
  const { camera, samples: firstSamples } = await tessera.converge({ after: opened });
  let samples = firstSamples;

  await kill(tessera, 'tracer');
  expect(await recover(tessera)).toMatchObject({
    samples,
    wasStopped: false,
    told: expect.stringContaining('process ended'),
  });
  const stops = [];
  for (const [kind, words] of Object.entries(FAULTS)) {
    await injectFault(tessera, kind);
    await tessera.type('Sample limit', samples + 1);
    const recovery = await recover(tessera);
    expect(recovery).toMatchObject({ samples, told: expect.stringMatching(words) });
    stops.push(recovery.wasStopped);
    samples++;
    expect(await tessera.converge({ samples })).toMatchObject({ samples, camera, exposureStops: -1 });
  }
  expect(stops.slice(0, 2)).toEqual([false, true]);
  const disturbed = await tessera.filmHash(file('disturbed.exr'));

  // Another image takes the checkpoint's place, so this one is traced afresh.
  for (const bounces of [0, 8]) {
    const after = await tessera.frame();
    await tessera.type('Bounces', bounces);
    await tessera.converge({ samples, after });
  }
  expect(await tessera.filmHash(file('undisturbed.exr'))).toBe(disturbed);
});

test('a load outlasts its engine, the third fault stops it, and the CPU keeps the samples', async ({
  tessera,
  file,
}) => {
  const isOnGpu = await tessera.isOnCuda();
  const before = await tessera.frame();
  await killEngineAtStage(tessera, 'Building');
  await tessera.drop(await writeBall(file('green.glb'), { color: GREEN, segments: 200 }));
  expect(await recover(tessera)).toMatchObject({ samples: before.samples });
  await expect(tessera.title).toHaveText('green.glb');
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await tessera.converge();

  await kill(tessera, 'tracer', await kill(tessera, 'tracer'));
  await expect(tessera.activity).toHaveText('Stopped');
  await expect(tessera.button('Use the CPU')).toHaveCount(isOnGpu ? 1 : 0);
  await (isOnGpu ? tessera.button('Use the CPU').click() : tessera.chooseMenuItem('use-cpu'));
  await expect(tessera.notices).toHaveText(/now on the CPU.* 4 samples are kept/s);
  await tessera.tab('Render');
  await expect(tessera.page.getByTestId('device')).toContainText('you chose it after the tracer kept failing');
  await tessera.converge({ samples: 5 });
});

test('opening a model starts an engine that was left stopped', async ({ tessera, file }) => {
  let pid;
  for (let fault = 0; fault < 3; fault++) pid = await kill(tessera, 'tracer', pid);
  await expect(tessera.page.getByRole('alert')).toContainText('The tracer keeps stopping');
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

test('a page that is reloaded or killed shows the same image with no new tracing', async ({ tessera }) => {
  const { app } = tessera;
  const before = await tessera.frame();
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.reload();
    return new Promise((loaded) => webContents.once('did-finish-load', () => loaded()));
  });
  expect(await tessera.fullFrame()).toEqual(before);
  await tessera.expectHueAt(0.5, 0.5, 'red');

  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return new Promise((loaded) => webContents.once('did-finish-load', () => loaded()));
  });
  // Playwright gives up on a page that has crashed, so main reads the new one.
  const inPage = (script) =>
    app.evaluate(
      ({ BrowserWindow }, script) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(script),
      script,
    );
  await expect
    .poll(() => inPage(`JSON.parse(document.querySelector('canvas[data-frame]')?.dataset.frame ?? null)`))
    .toEqual(before);
  expect(await inPage('document.body.innerText')).toMatch(/red\.glb.*The window was reloaded/s);
});
