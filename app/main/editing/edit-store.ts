import type { SceneEdits } from '../../document/edits/edits';
import type { Place } from '../../document/projection';
import type { Content, Picked } from '../../protocol/child-calls';
import { despiteFaults } from '../children/engine-child';
import type { EngineSupervisor } from '../children/engine-supervisor';
import { editDocument, type MainStore } from '../state/store';

export interface EditingParts {
  store: MainStore;
  supervisor: EngineSupervisor;
}

/** Does nothing while no scene is open. */
export function changeEdits(store: MainStore, change: (edits: SceneEdits, content: Content) => SceneEdits): void {
  const { content, document } = store.getState();
  if (content) editDocument(store, { edits: change(document.edits, content) });
}

export async function pickAt({ store, supervisor }: EditingParts, place: Place): Promise<Picked | null> {
  if (!store.getState().content) return null;
  return despiteFaults(
    () => supervisor.ready(),
    (engine) => engine.call('pick', place),
  );
}
