import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';

/** Of the time that these launches span, the share in which one ran. */
function busyShare(launches) {
  const busyMs = launches.slice(0, -1).reduce((sum, { ms }) => sum + ms, 0);
  return busyMs / (launches.at(-1).startMs - launches[0].startMs);
}

test('the tracer takes a share of the device behind another window, and none while hidden', async ({
  tessera,
  file,
}) => {
  const stats = async () => JSON.parse(await tessera.written('export-stats', file('stats.json')));
  const onWindow = (method) =>
    tessera.app.evaluate(({ BrowserWindow }, method) => BrowserWindow.fromId(1)[method](), method);
  await tessera.type('Sample limit', 1_000_000);
  await expect(tessera.activity).toHaveText('Rendering');
  const { generation } = await tessera.frame();
  const { poolPaths } = (await stats()).memory;

  await tessera.app.evaluate(({ BrowserWindow }) => new BrowserWindow({ width: 50, height: 50 }).focus());
  await expect.poll(async () => (await stats()).memory.poolPaths).toBeLessThan(poolPaths);
  const from = (await stats()).launches.recent.at(-1).startMs;
  let behind;
  const launchesSince = async () => (behind = (await stats()).launches.recent.filter(({ startMs }) => startMs > from));
  await expect.poll(async () => (await launchesSince()).length).toBeGreaterThan(20);
  expect(busyShare(behind)).toBeLessThan(0.3);

  await onWindow('hide');
  await expect(tessera.activity).toHaveText('Paused');
  const hidden = await stats();
  await tessera.page.waitForTimeout(500);
  expect((await stats()).launches.count).toBe(hidden.launches.count);

  await onWindow('show');
  await onWindow('focus');
  await expect.poll(async () => (await stats()).memory.poolPaths).toBe(poolPaths);
  expect(await tessera.fullFrame(({ samples }) => samples > hidden.samples)).toMatchObject({ generation });
});

test('the image waits under the traversal cost: a PNG is as shown, and an EXR brings the image back', async ({
  tessera,
  file,
}) => {
  await tessera.button('Pause').click();
  const before = await tessera.frame();
  const film = await tessera.filmHash(file('before.exr'));

  await tessera.chooseMenuItem('toggle-traversal-cost');
  const cost = new Picture(await tessera.written('save-image', file('cost.png')));
  expect(cost.hueAt(0.05, 0.05)).toBe('blue');
  await tessera.chooseMenuItem('auto-exposure');

  // A paused view traces one sample at most, so the others can only come from the checkpoint.
  expect(await tessera.filmHash(file('after.exr'))).toBe(film);
  await tessera.fullFrame(
    ({ samples, exposureStops }) => samples === before.samples && exposureStops === before.exposureStops,
  );
});
