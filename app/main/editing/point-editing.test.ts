import { expect, test, vi } from 'vitest';
import { DEFAULT_POINT_STYLE } from '../../document/points';
import { cloudScene } from '../../document/testing/tiny-scene';
import { belongsToModel } from '../state/snapshot';
import { hasUnsavedWork } from '../state/store';
import { sceneOf, World } from '../testing/world';
import { carryOutEdit } from './edit-requests';
import { History } from './history';
import { giveMaps } from './map-giving';

async function scanning() {
  const world = new World();
  world.importer.importModels.mockImplementation(({ sources }) => ({ ...sceneOf(sources), ...cloudScene() }));
  const history = new History(world.store, world.loader);
  await world.loader.openIfEmpty();
  const restyle = (change) => carryOutEdit({ store: world.store, history }, { type: 'point-style', change });
  return { world, history, restyle };
}

test('a drag of the size reaches the engine with no import, and is one step', async () => {
  const { world, history, restyle } = await scanning();
  restyle({ colorBy: 'height' });
  history.beginStep();
  for (const size of [1.5, 2, 3]) restyle({ size });
  const pointStyle = { ...DEFAULT_POINT_STYLE, colorBy: 'height', size: 3 };
  await vi.waitFor(() => expect(world.engine.edit.mock.lastCall[0]).toEqual({ pointStyle }));
  await history.undo();
  expect(world.state.document.edits.pointStyle).toEqual({ ...pointStyle, size: 1 });
  expect([world.importer.importModels, world.engine.show].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
});

test('a new engine is given the style with the scene', async () => {
  const { world, restyle } = await scanning();
  restyle({ shape: 'spheres' });
  world.engines[0].kill(new Error('It crashed.'));
  await vi.waitFor(() => expect(world.engine.show).toHaveBeenCalledTimes(2));
  expect(world.engine.show.mock.lastCall[0].edits.pointStyle.shape).toBe('spheres');
});

test('only a style other than the default is work that another model would drop', async () => {
  const { world, restyle } = await scanning();
  const isWorkAt = (size) => (restyle({ size }), belongsToModel(world.state.document));
  expect([isWorkAt(2), isWorkAt(1)]).toEqual([true, false]);
});

test("other neighbours go to the model's source, keep the camera, and are undone", async () => {
  const { world, history } = await scanning();
  const { models, camera } = world.state.document;
  const imported = () => world.importer.importModels.mock.lastCall[0].sources[0].neighbours;
  await world.editor.changeModel(models[0].id, { neighbours: 8 });
  expect([imported(), world.state.document.camera]).toEqual([8, camera]);
  await history.undo();
  expect([imported(), hasUnsavedWork(world.state)]).toEqual([undefined, false]);
});

test('a map on a cloud is triplanar', async () => {
  const { world } = await scanning();
  world.importer.importMaps.mockReturnValue({ maps: { 'color:moss.png': { id: 'moss' } }, problems: [] });
  await giveMaps(world, ['moss.png'], { id: 'wood' });
  expect(world.state.document.edits.materials).toMatchObject([{ id: 'wood', mapping: { triplanar: true } }]);
});
