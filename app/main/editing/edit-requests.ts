import { namesOf, omit } from '../../document/fields';
import { lampForGlint } from '../../document/highlight';
import { withFocalLength } from '../../document/lens';
import type { Place } from '../../document/projection';
import type { EditRequest } from '../../protocol/edit-requests';
import { changeSettings, editDocument, placeCamera } from '../state/store';
import { goToCamera } from './camera-editing';
import { changeEdits, pickAt, type EditingParts } from './edit-store';
import type { History } from './history';
import type { MaterialEditing } from './material-editing';
import type { ObjectEditing } from './object-editing';

interface Parts extends EditingParts {
  history: History;
  objects: ObjectEditing;
  materials: MaterialEditing;
}

async function placeHighlight(parts: Parts, index: number, place: Place): Promise<void> {
  const picked = await pickAt(parts, place);
  const { content, document } = parts.store.getState();
  const { lamps } = document.settings;
  if (!picked || !content || index >= lamps.length) return;
  changeSettings(parts.store, { lamps: lamps.with(index, lampForGlint(lamps[index], picked, content.scene.bounds)) });
}

async function focusOn(parts: Parts, place: Place): Promise<void> {
  const picked = await pickAt(parts, place);
  if (picked && picked.depth > 0) changeSettings(parts.store, { depthOfField: true, focusDistance: picked.depth });
}

export function carryOutEdit(parts: Parts, request: EditRequest): void | Promise<void> {
  const { store, history, objects, materials } = parts;
  const { camera, views } = store.getState().document;
  switch (request.type) {
    case 'set-hidden':
      return objects.setHidden(request.hidden, request.paths);
    case 'hide-pattern':
      return objects.hidePattern(request.pattern, request.hidden);
    case 'pose':
      return objects.setPose(request.change);
    case 'gesture':
      return objects.applyGesture(request.gesture, history.stepCount);
    case 'give-material':
      return materials.give(request);
    case 'set-values':
      return materials.change(request.id, ({ values }) => ({ values: { ...values, ...request.values } }));
    case 'reset-values':
      return materials.change(request.id, ({ values = {} }) => ({
        values: omit(
          values,
          namesOf(values).filter((name) => request.names.includes(name)),
        ),
      }));
    case 'set-mapping':
      return materials.change(request.id, ({ mapping }) => ({ mapping: { ...mapping, ...request.mapping } }));
    case 'change-map':
      return materials.changeMap(request);
    case 'reset-material':
      return materials.reset(request.id);
    case 'split-material':
      return materials.split(request.id);
    case 'point-style':
      return changeEdits(store, (edits) => ({ ...edits, pointStyle: { ...edits.pointStyle, ...request.change } }));
    case 'place-highlight':
      return placeHighlight(parts, request.lamp, request.place);
    case 'focus-on':
      return focusOn(parts, request.place);
    case 'focal-length':
      return placeCamera(store, withFocalLength(camera, request.millimetres));
    case 'use-camera':
      return goToCamera(store, request.of, request.index);
    case 'rename-view':
      return editDocument(store, {
        views: views.map((view, at) => (at === request.index ? { ...view, name: request.name } : view)),
      });
    case 'remove-view':
      return editDocument(store, { views: views.toSpliced(request.index, 1) });
  }
}
