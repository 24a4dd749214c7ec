import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { changeSettings } from '../state/store';
import { sceneOf, temporaryFolder, World } from '../testing/world';
import { Reloading } from './reloading';

const POLL_MS = 10;

async function watching() {
  const folder = temporaryFolder();
  const [model, texture, light] = ['a.obj', 'wood.png', 'sky.hdr'].map((name) => join(folder, name));
  for (const path of [model, texture, light]) writeFileSync(path, 'first');
  const world = new World();
  const report = [];
  const counts = {};
  world.importer.importModels.mockImplementation(({ sources }) => {
    const scene = sceneOf(sources);
    return {
      ...scene,
      report: [...report],
      models: [{ ...scene.models[0], ...counts, path: model, sideFiles: [texture] }],
    };
  });
  const reloading = new Reloading(world.store, world.loader, POLL_MS);
  onTestFinished(() => reloading.stop());
  await world.open(model, light);
  // A watcher needs a first look to compare with.
  await delay(10 * POLL_MS);
  const reloaded = async (change) => {
    const { id } = world.state.content;
    change();
    await vi.waitFor(() => expect(world.state.content.id).toBeGreaterThan(id), 5000);
  };
  return { world, reloading, report, counts, folder, model, texture, light, reloaded };
}

test('a save reloads only the files of its kind, by a rename too, and keeps the camera and the settings', async () => {
  const { world, texture, light, reloaded } = await watching();
  changeSettings(world.store, { exposureStops: 4, sky: true });
  const { document } = world.state;
  await reloaded(() => appendFileSync(light, 'more'));
  expect(world.importer.importModels).toHaveBeenCalledTimes(1);
  await reloaded(() => {
    writeFileSync(`${texture}.tmp`, 'second');
    renameSync(`${texture}.tmp`, texture);
  });
  expect(world.importer.importModels).toHaveBeenCalledTimes(2);
  expect(world.state.document).toEqual(document);
});

test.each([
  ['triangles', { triangles: 4 }, { triangles: 0, points: 6 }],
  ['points', { triangles: 0, points: 6 }, { triangles: 0 }],
])('a model that has lost all its %s is held back', async (shapes, before, after) => {
  const { world, counts, model, reloaded } = await watching();
  Object.assign(counts, before);
  await reloaded(() => appendFileSync(model, 'more'));
  Object.assign(counts, { points: undefined }, after);
  appendFileSync(model, 'more');
  await vi.waitFor(() => expect(world.state.notices[0]?.detail).toContain(`It has no ${shapes}.`), 5000);
});

test('a model whose new texture is not written yet is held back until that comes, or the user insists', async () => {
  const { world, reloading, report, folder, model, reloaded } = await watching();
  const { content } = world.state;
  const lack = (name) =>
    report.push({ kind: 'missing', model: 0, subject: { type: 'image', name }, text: 'not found' });
  lack('steel.png');
  appendFileSync(model, 'more');
  await vi.waitFor(
    () =>
      expect(world.state.notices).toMatchObject([{ title: 'a.obj was not reloaded', offers: [{ command: 'reload' }] }]),
    5000,
  );
  expect(world.state.content).toBe(content);
  await delay(10 * POLL_MS);
  await reloaded(() => {
    report.pop();
    writeFileSync(join(folder, 'steel.png'), 'new');
  });
  expect(world.state.notices).toEqual([]);
  lack('never.png');
  await reloaded(() => void reloading.reloadAll());
});
