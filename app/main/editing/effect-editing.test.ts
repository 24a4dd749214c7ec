import { expect, test } from 'vitest';
import { editedScene } from '../../document/edits/edited-scene';
import { mixedScene } from '../../document/testing/tiny-scene';
import { sceneSummaryOf } from '../state/scene-summary';
import { hasUnsavedWork } from '../state/store';
import { sceneOf, World } from '../testing/world';
import { changeEdits } from './edit-store';
import { History } from './history';
import { MaterialEditing } from './material-editing';
import { ObjectEditing } from './object-editing';
import { select, selectionOf } from './selection';

async function opened() {
  const world = new World();
  world.importer.importModels.mockImplementation(({ sources }) => ({ ...sceneOf(sources), ...mixedScene() }));
  const history = new History(world.store, world.loader);
  await world.loader.openIfEmpty();
  const { store } = world;
  const useOn = (path) => (select(store, [path]), selectionOf(world.state).use);
  return { world, history, useOn, materials: new MaterialEditing({ store }), objects: new ObjectEditing(store) };
}

test('the selection says what its material lies on, as the user has given and scaled it', async () => {
  const { useOn, materials, objects } = await opened();
  expect(useOn('plume')).toEqual({ shapes: ['volume'], hasHeat: true, sizeMetres: 2 });
  expect(useOn('tuft')).toMatchObject({ shapes: ['strands'], hasHeat: false });
  await materials.give({ material: { id: 'skin' } });
  objects.setHidden(true, ['tuft']);
  expect(useOn('cube').shapes).toEqual(['triangles', 'strands']);
  await materials.give({ material: { preset: 'Wax' } });
  objects.setPose({ scale: [1, 5, 1] });
  expect(useOn('cube')).toMatchObject({ shapes: ['triangles'], sizeMetres: 5 });
});

test('clay makes strands plain and nothing scatter under its surface, and keeps a volume as dense and hot', async () => {
  const { world, materials } = await opened();
  materials.change('skin', () => ({ values: { subsurface: 1 } }));
  materials.change('fur', () => ({ values: { hair: true, melanin: 1 } }));
  materials.change('smoke', () => ({ values: { density: 9, glow: 3, temperature: 1500, baseColor: [1, 0, 0] } }));
  changeEdits(world.store, (edits) => ({ ...edits, clay: true }));
  const [skin, fur, smoke] = editedScene(world.state.content, world.state.document.edits).materials;
  expect([skin.subsurface, fur.hair]).toEqual([undefined, undefined]);
  expect(smoke).toMatchObject({ density: 9, glow: 3, temperature: 1500, baseColor: [0.5, 0.5, 0.5] });
});

test("a volume's preset keeps its density", async () => {
  const { world, materials } = await opened();
  materials.change('smoke', () => ({ values: { density: 9, glow: 3 } }));
  await materials.give({ material: { preset: 'Cloud' }, target: { path: 'plume' } });
  const { values } = world.state.document.edits.materials.at(-1);
  expect(values).toEqual({ baseColor: [1, 1, 1], scatterAnisotropy: 0.6, density: 9 });
});

test('the summary names the shapes that are not triangles', async () => {
  const { state } = (await opened()).world;
  const { models, bounds } = state.content.scene;
  models[0].bounds = bounds;
  const { meshShapes, objectShapes } = sceneSummaryOf(state);
  expect([meshShapes, objectShapes]).toEqual([
    { tuft: 'strands', plume: 'volume' },
    { 1: 'strands', 2: 'volume' },
  ]);
});

test("another strand width goes to the model's source, keeps the camera, and is undone", async () => {
  const { world, history } = await opened();
  const { models, camera } = world.state.document;
  const imported = () => world.importer.importModels.mock.lastCall[0].sources[0].strandWidth;
  await world.editor.changeModel(models[0].id, { strandWidth: 3 });
  expect([imported(), world.state.document.camera, hasUnsavedWork(world.state)]).toEqual([3, camera, true]);
  await history.undo();
  expect([imported(), hasUnsavedWork(world.state)]).toEqual([undefined, false]);
});
