import { movedCamera } from '../../document/camera';
import { REFERENCES_PATH } from '../../document/edits/references';
import { stockOf } from '../../document/edits/stock';
import { frameFromHere } from '../../document/framing';
import { scale } from '../../document/vector-math';
import { aspectOf, editDocument, placeCamera, type MainStore } from '../state/store';
import { boundsOfShown, selectionOf } from './selection';

/** All that shows, unless something is selected and `ofSelection` is set. */
export function frame(store: MainStore, ofSelection: boolean): void {
  const state = store.getState();
  const { content, document } = state;
  if (!content) return;
  const { edits } = document;
  const everything = () =>
    stockOf(content, edits)
      .tree.roots.map(({ path }) => path)
      .filter((path) => path !== REFERENCES_PATH);
  // The file's own bounds are tighter round turned meshes.
  const isEdited = edits.objects.length + edits.isolated.length + edits.hiddenPatterns.length > 0;
  const bounds =
    (ofSelection && selectionOf(state).paths.length > 0
      ? boundsOfShown(content, edits, selectionOf(state).paths)
      : null) ?? (isEdited ? boundsOfShown(content, edits, everything()) : null);
  placeCamera(store, frameFromHere(document.camera, bounds ?? content.scene.bounds, aspectOf(state)));
}

export function saveView(store: MainStore): void {
  const { content, document } = store.getState();
  if (!content) return;
  let number = document.views.length + 1;
  while (document.views.some(({ name }) => name === `View ${number}`)) number++;
  const view = { name: `View ${number}`, camera: movedCamera(document.camera, content.scene.origin) };
  editDocument(store, { views: [...document.views, view] });
}

export function goToCamera(store: MainStore, of: 'file' | 'saved', index: number): void {
  const { content, document } = store.getState();
  if (!content) return;
  const saved = document.views.at(index)?.camera;
  const camera =
    of === 'file' ? content.scene.cameras.at(index) : saved && movedCamera(saved, scale(content.scene.origin, -1));
  if (camera) placeCamera(store, camera);
}
