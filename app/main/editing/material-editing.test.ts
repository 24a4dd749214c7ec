import { expect, test } from 'vitest';
import { editedScene } from '../../document/edits/edited-scene';
import { cubes } from '../../document/testing/tiny-scene';
import { createMainStore } from '../state/store';
import { MaterialEditing } from './material-editing';
import { ObjectEditing } from './object-editing';
import { select, selectionOf } from './selection';

function editing(materialsOfParts) {
  const store = createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' });
  const scene = cubes([
    ['set/a', [0, 0, 0]],
    ['set/b', [2, 0, 0]],
  ]);
  scene.instances.forEach((instance, at) => (instance.materials = materialsOfParts[at]));
  store.setState({ content: { id: 1, scene } });
  const shown = () =>
    editedScene({ scene }, store.getState().document.edits).instances.map(({ materials }) => materials.join());
  return { store, shown, objects: new ObjectEditing(store), materials: new MaterialEditing({ store }) };
}

test('a copy of a material goes only where that material was, hidden objects or not', () => {
  const { store, shown, objects, materials } = editing([['wood'], ['steel']]);
  objects.setHidden(true, ['set/b']);
  select(store, ['set']);
  materials.split('wood');
  objects.showAll();
  expect(shown()).toEqual(['[[added]]/wood copy', 'steel']);
});

test('a preset replaces the clicked part of one mesh, all of a group, or else the material in the editor', async () => {
  const { store, shown, materials } = editing([
    ['wood', 'steel'],
    ['wood', 'steel'],
  ]);
  select(store, ['set/a'], 'steel');
  await materials.give({ material: { preset: 'Gold' } });
  expect(shown()).toEqual(['wood,[[added]]/Gold', 'wood,steel']);
  select(store, ['set']);
  await materials.give({ material: { preset: 'Iron' } });
  expect(selectionOf(store.getState()).materials).toEqual(['[[added]]/Iron']);
  select(store, [], 'wood');
  await materials.give({ material: { preset: 'Rubber' } });
  expect(store.getState().document.edits.materials.map(({ id }) => id)).toEqual(['[[added]]/Iron', 'wood']);
});
