import type { SceneEdits } from '../../document/edits/edits';
import { strayEdits } from '../../document/edits/stray-edits';
import { pick } from '../../document/fields';
import { keepingLast } from '../../document/last-result';
import type { Content } from '../../protocol/child-calls';
import type { WindowState } from '../../protocol/window-state';
import { environmentsOf } from '../state/environments';
import { isMarkedUnsaved, titleOf, type MainState } from '../state/store';

const MOST_STRAYS_LISTED = 50;

const straysOf = keepingLast((content: Content | null, edits: SceneEdits): WindowState['strays'] => {
  const { objects, materials } = content ? strayEdits(content, edits) : { objects: [], materials: [] };
  const count = objects.length + materials.length;
  return { objects: objects.slice(0, MOST_STRAYS_LISTED), materials: materials.slice(0, MOST_STRAYS_LISTED), count };
});

export function windowStateOf(state: MainState): WindowState {
  const { document, content, copiedMaterial } = state;
  const isExporting = state.loading?.isExport ?? false;
  return {
    ...pick(state, ['limits', 'overlays', 'comparison', 'paused', 'loading', 'engine', 'notices', 'panelsVisible']),
    ...pick(state, ['falseColor', 'region', 'preferences', 'hasFfmpeg']),
    ...{ canUndo: state.canUndo && !isExporting, canRedo: state.canRedo && !isExporting },
    ...{ settings: document.settings, isOrthographic: document.camera.orthographicHeight !== undefined },
    ...{ title: titleOf(state), isUnsaved: isMarkedUnsaved(state), hasCopiedMaterial: copiedMaterial !== null },
    environments: environmentsOf(state),
    viewNames: document.views.map(({ name }) => name),
    strays: straysOf(content, document.edits),
  };
}
