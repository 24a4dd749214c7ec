import { expect, test, vi } from 'vitest';
import { changeSettings, editDocument, hasUnsavedWork } from '../state/store';
import { World } from '../testing/world';
import { History } from './history';

async function opened(prepare) {
  const world = new World(prepare);
  const history = new History(world.store, world.loader);
  await world.loader.openIfEmpty();
  const step = (...changes) => {
    history.beginStep();
    for (const change of changes) changeSettings(world.store, change);
  };
  return Object.assign(world, { history, step, bounces: () => world.state.document.settings.bounces });
}

test('a drag is one step, one that comes back is none, and a new edit ends redo', async () => {
  const world = await opened();
  world.step({ bounces: 1 }, { bounces: 2 }, { bounces: 3 });
  world.step({ bounces: 9 }, { bounces: 3 });
  await world.history.undo();
  expect([world.bounces(), world.state.canUndo, hasUnsavedWork(world.state)]).toEqual([8, false, false]);
  await world.history.redo();
  expect([world.bounces(), hasUnsavedWork(world.state)]).toEqual([3, true]);
  await world.history.undo();
  world.step({ bounces: 5 });
  expect(world.state.canRedo).toBe(false);
});

test('moving the camera and looking at a channel are no edits, and outlast an undo', async () => {
  const world = await opened();
  world.step({ bounces: 1 });
  world.step({ view: 'normal' });
  const camera = { ...world.state.document.camera, position: [7, 7, 7] };
  editDocument(world.store, { camera });
  await world.history.undo();
  expect(world.state.document).toMatchObject({ camera, settings: { bounces: 8, view: 'normal' } });
});

test('undo reads a removed model and an earlier light again, with their exposure', async () => {
  const world = await opened();
  await world.open('a.glb', 'b.glb');
  expect(world.state.canUndo).toBe(false);
  world.step({ exposureStops: -3 });
  world.history.beginStep();
  await world.editor.removeModel(world.state.document.models[0].id);
  world.history.beginStep();
  await world.open('new.hdr');
  await Promise.all([world.history.undo(), world.history.undo()]);
  expect([world.files, world.state.document.settings.exposureStops]).toEqual([['a.glb', 'b.glb', 'first.hdr'], -3]);
  await world.history.redo();
  expect(world.files).toEqual(['b.glb', 'first.hdr']);
});

test('an undo whose model cannot be read says so, and can be tried again', async () => {
  const world = await opened();
  await world.open('a.glb', 'b.glb');
  await world.editor.removeModel(world.state.document.models[0].id);
  world.importer.importModels.mockRejectedValueOnce(new Error('It is gone.'));
  await world.history.undo();
  expect([world.files[0], world.state.notices[0].detail, world.state.canUndo]).toEqual(['b.glb', 'It is gone.', true]);
  await world.history.undo();
  expect(world.files[0]).toBe('a.glb');
});

test('a light that cannot be read does not bar the way to earlier steps', async () => {
  const world = await opened((made) => made.importer.importProps.mockReturnValue({ studio: { file: 'studio.map' } }));
  await world.open('new.hdr');
  world.importer.importEnvironment.mockRejectedValue(new Error('It is gone'));
  await world.history.undo();
  expect([world.state.canUndo, world.state.notices[0].detail]).toEqual([
    false,
    expect.stringContaining('studio stands in'),
  ]);
});

test('playing an animation is no edit, and an undo leaves its time alone', async () => {
  const world = await opened();
  world.step({ bounces: 1 });
  world.history.beginStep();
  await world.editor.changeModel(world.state.document.models[0].id, { time: 1.5 });
  await world.history.undo();
  expect([world.bounces(), world.state.document.models[0].time, hasUnsavedWork(world.state)]).toEqual([8, 1.5, false]);
});

test.each([
  ['is cancelled leaves no step', (world) => world.loader.cancel(), 'first.glb'],
  ['ends keeps what was done to its preview as unsaved work', (_, held) => held.finish(), 'next.glb'],
])('a load that %s', async (_, end, model) => {
  const world = await opened();
  const held = await world.hold(() => world.open('next.glb'));
  held.preview();
  await vi.waitFor(() => expect(world.files[0]).toBe('next.glb'));
  world.step({ bounces: 2 });
  end(world, held);
  await held.done;
  expect([world.bounces(), hasUnsavedWork(world.state)]).toEqual([2, true]);
  await world.history.undo();
  expect([world.bounces(), world.files[0], world.state.canUndo]).toEqual([8, model, false]);
});
