import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Loader } from './loader';
import { createMainStore } from './store';

const sceneAt = (path) => ({
  source: path,
  meshes: [{ file: `${path}.mesh` }],
  textures: [],
  cameras: [],
  bounds: { min: [0, 0, 0], max: [1, 1, 1] },
  warnings: [],
});

/** A loader with the first scene on screen. The import of a path that holds "slow" waits for `finishImport`. */
async function setUp() {
  const store = createMainStore({ modelPath: 'first.glb', environmentPath: 'first.hdr' });
  const world = { store, imports: [], engine: { show: vi.fn(), cancelShow: vi.fn(), meter: () => 1.5 } };
  const spawnImporter = () => {
    let kill;
    const call = (name, request) =>
      new Promise((resolve, reject) => {
        const { path } = request;
        world.imports.push(request);
        kill = reject;
        world.finishImport = () =>
          resolve(name === 'importScene' ? sceneAt(path) : { map: { file: `${path}.map` }, warnings: [] });
        if (!path.includes('slow')) world.finishImport();
      });
    return { call, kill: (cause) => kill(cause) };
  };
  const engine = { call: async (name, request) => world.engine[name](request) };
  world.loader = new Loader(store, async () => engine, spawnImporter);
  await world.loader.openIfEmpty();
  world.files = () => [store.getState().document.modelPath, store.getState().document.environmentPath];
  world.untilLoading = (name) => vi.waitFor(() => expect(store.getState().loading?.name).toBe(name));
  return world;
}

test('a light dropped during a load waits for the model', async () => {
  const world = await setUp();
  void world.loader.openPaths(['slow.glb']);
  await world.untilLoading('slow.glb');
  const relit = world.loader.openPaths(['sky.hdr']);
  world.finishImport();
  await relit;
  expect(world.files()).toEqual(['slow.glb', 'sky.hdr']);
});

test('a model dropped during a load replaces it in silence', async () => {
  const { loader, files, store, untilLoading } = await setUp();
  void loader.openPaths(['slow.glb']);
  await untilLoading('slow.glb');
  await loader.openPaths(['next.glb']);
  expect(files()).toEqual(['next.glb', 'first.hdr']);
  expect(store.getState()).toMatchObject({ loading: null, notices: [] });
});

test('the cache keeps what is on screen and what this load has read', async () => {
  const { loader, imports } = await setUp();
  await loader.openPaths(['next.glb', 'sky.hdr']);
  expect(imports.at(-1).keep).toEqual(expect.arrayContaining(['first.glb.mesh', 'first.hdr.map', 'next.glb.mesh']));
});

test('a scene that the engine refuses leaves the document alone', async () => {
  const { loader, engine, store } = await setUp();
  const { document, content } = store.getState();
  engine.show.mockRejectedValue(new Error('It needs 900 MB.'));
  await loader.openPaths(['huge.glb']);
  expect(store.getState()).toMatchObject({
    document,
    content,
    notices: [{ title: 'Cannot open huge.glb', detail: 'It needs 900 MB.' }],
  });
});

test('a cancel that comes after the engine has swapped is too late, so the two still agree', async () => {
  const { loader, engine, store, files } = await setUp();
  engine.show.mockImplementation(() => loader.cancel());
  await loader.openPaths(['next.glb']);
  expect(engine.cancelShow).toHaveBeenCalledOnce();
  expect(files()[0]).toBe('next.glb');
  expect(store.getState().content).toEqual(engine.show.mock.lastCall[0]);
});

test('a folder opens the model in it, and does not take a texture for a light', async () => {
  const { loader, files, store } = await setUp();
  const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'normal.exr'), '');
  await loader.openPaths([folder]);
  expect(store.getState().notices).toMatchObject([{ kind: 'error' }]);

  for (const name of ['._scene.gltf', 'scene.bin', 'scene.gltf']) writeFileSync(join(folder, name), '');
  await loader.openPaths([folder]);
  expect(files()).toEqual([join(folder, 'scene.gltf'), 'first.hdr']);
  expect(store.getState().notices).toEqual([]);
});

test('of many models the first opens, and the notice stays short', async () => {
  const { loader, files, store } = await setUp();
  await loader.openPaths(Array.from({ length: 500 }, (_, index) => `${index}.glb`));
  expect(files()[0]).toBe('0.glb');
  expect(store.getState().notices).toMatchObject([{ detail: 'Left out: 1.glb, 2.glb, 3.glb and 496 more' }]);
});
