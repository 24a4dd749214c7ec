import { describe, expect, test, vi } from 'vitest';
import { NO_EDITS } from '../../document/edits/edits';
import { changeSettings, editDocument } from '../state/store';
import { World } from '../testing/world';

const MOVED = { position: [9, 9, 9], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };

test('a light dropped during a load waits for the model', async () => {
  const world = await World.opened();
  const { finish } = await world.hold(() => world.open('slow.glb'));
  const relit = world.loader.load({ lights: ['sky.hdr'] });
  finish();
  await relit;
  expect(world.files).toEqual(['slow.glb', 'sky.hdr']);
});

test('a model dropped during a load replaces it in silence', async () => {
  const world = await World.opened();
  await world.hold(() => world.open('slow.glb'));
  expect(world.state.loading.name).toBe('slow.glb');
  await world.open('next.glb');
  expect(world.files).toEqual(['next.glb', 'first.hdr']);
  expect(world.state).toMatchObject({ loading: null, notices: [] });
});

test('the cache keeps what is on screen and what this load has read', async () => {
  const world = await World.opened();
  await world.open('next.glb', 'sky.hdr');
  expect(world.importer.importModels.mock.lastCall[0].keep).toEqual(
    expect.arrayContaining(['first.glb.mesh', 'first.glb.texture', 'first.hdr.map', 'sky.hdr.map']),
  );
});

test('a scene that the engine refuses leaves the document alone', async () => {
  const world = await World.opened();
  const { document, content } = world.state;
  world.engine.show.mockRejectedValue(new Error('It needs 900 MB.'));
  await world.open('huge.glb');
  expect(world.state).toMatchObject({
    document,
    content,
    notices: [{ title: 'Cannot open huge.glb', detail: 'It needs 900 MB.' }],
  });
});

test('a cancel that comes after the engine has swapped is too late, so the two still agree', async () => {
  const world = await World.opened();
  world.engine.show.mockImplementation(() => world.loader.cancel());
  await world.open('next.glb');
  expect(world.engine.cancelShow).toHaveBeenCalledOnce();
  expect(world.files[0]).toBe('next.glb');
  expect({ ...world.state.content, edits: NO_EDITS }).toEqual(world.engine.show.mock.lastCall[0]);
});

test('of the changes made during an import, the latest of each kind wins, in one more import by the same process', async () => {
  const world = await World.opened();
  const [{ id }] = world.state.document.models;
  const { finish } = await world.hold(() => world.editor.changeModel(id, { time: 1.1 }));
  const changes = [{ time: 1.2 }, { variant: 0 }, { time: 1.4 }].map((change) => world.editor.changeModel(id, change));
  finish();
  await Promise.all(changes);
  expect(world.importer.importModels.mock.calls.slice(1).map(([{ sources }]) => sources)).toEqual([
    [{ path: 'first.glb', time: 1.1 }],
    [{ path: 'first.glb', time: 1.4, variant: 'red' }],
  ]);
  await vi.waitFor(() => expect(world.importersRunning).toEqual([false, false]), 5000);
});

test('a change to a model that has gone by its turn does nothing', async () => {
  const world = await World.opened();
  const [{ id }] = world.state.document.models;
  const { finish } = await world.hold(() => world.open('next.glb'));
  const changed = world.editor.changeModel(id, { upAxis: 'z' });
  finish();
  await changed;
  expect(world.state.document.models).toEqual([{ id: expect.any(Number), path: 'next.glb' }]);
  expect(world.importer.importModels).toHaveBeenCalledTimes(2);
});

describe('a preview', () => {
  async function previewing(world) {
    const held = await world.hold(() => world.open('next.glb', 'sky.hdr'));
    held.preview();
    await vi.waitFor(() => expect(world.state.content?.scene.textures).toEqual([]));
    return held;
  }

  test('shows at once in the new light, and the whole scene keeps what the user did meanwhile', async () => {
    const world = await World.opened();
    const { finish, done } = await previewing(world);
    expect(world.files).toEqual(['next.glb', 'sky.hdr']);
    expect(world.state.loading.name).toBe('next.glb');
    editDocument(world.store, { camera: MOVED });
    changeSettings(world.store, { exposureStops: -3 });
    const { cameraEpoch } = world.state;
    finish();
    await done;
    expect(world.state.content.scene.textures).toHaveLength(1);
    expect(world.state).toMatchObject({
      cameraEpoch,
      loading: null,
      document: { camera: MOVED, settings: { exposureStops: -3 } },
    });
  });

  test('is metered again with its textures, if the user left the exposure alone', async () => {
    const world = await World.opened();
    const { finish, done } = await previewing(world);
    world.engine.meter.mockReturnValue(2);
    finish();
    await done;
    expect(world.state.document.settings.exposureStops).toBe(2);
  });

  test.each([
    ['a cancel', (world) => world.loader.cancel(), 0],
    ['a failed import', (_, { fail }) => fail(new Error('The disk is full.')), 1],
    [
      'textures that do not fit',
      (world, { finish }) => world.engine.show.mockRejectedValueOnce(new Error('No room.')) && finish(),
      1,
    ],
  ])('gives way to the old scene, camera and exposure after %s', async (_, end, noticeCount) => {
    const world = await World.opened();
    editDocument(world.store, { camera: MOVED });
    changeSettings(world.store, { exposureStops: -3 });
    const { content, document } = world.state;
    const held = await previewing(world);
    end(world, held);
    await held.done;
    expect(world.state).toMatchObject({ content, document, loading: null });
    expect(world.state.notices).toHaveLength(noticeCount);
    expect(world.engine.show.mock.lastCall[0]).toBe(content);
  });

  test('of the very first load gives way to an empty stage', async () => {
    const world = new World();
    const { done } = await previewing(world);
    world.loader.cancel();
    await done;
    expect(world.state.content).toBeNull();
    expect(world.files).toEqual(['first.glb', 'first.hdr']);
    expect(world.engine.show.mock.lastCall[0].scene.meshes).toEqual([]);
  });

  test('that the engine cannot take down ends that engine, whose successor gets the old scene', async () => {
    const world = await World.opened();
    const { content } = world.state;
    const { done } = await previewing(world);
    world.engine.show.mockRejectedValueOnce(new Error('No room.'));
    world.loader.cancel();
    await done;
    expect(await world.supervisor.ready()).toBe(world.engines[1]);
    expect(world.engine.show.mock.lastCall[0]).toEqual({ ...content, edits: NO_EDITS });
    expect(world.state.content).toBe(content);
  });

  test('is not shown for a model that is on screen already', async () => {
    const world = await World.opened();
    const held = await world.hold(() => world.editor.changeModel(world.state.document.models[0].id, { variant: 0 }));
    held.preview();
    held.finish();
    await held.done;
    expect(world.engine.show.mock.calls.map(([{ scene }]) => scene.textures.length)).toEqual([1, 1]);
  });
});
