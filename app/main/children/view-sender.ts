import type { SceneEdits } from '../../document/edits/edits';
import { changedFields } from '../../document/fields';
import { latestWins } from '../../protocol/latest-wins';
import { selectionOf } from '../editing/selection';
import { liveViewOf, type MainStore } from '../state/store';
import { watch } from '../state/watch';
import { ignoreExit, type Engine } from './engine-child';

/** Changes cannot queue up behind launches. */
const sender = (call: () => Promise<void>): (() => void) => latestWins(call, ignoreExit);

/** Keeps an engine's view, edits and selection in step. */
export function keepViewInStep(store: MainStore, engine: Engine): void {
  let sent: { contentId?: number; edits?: SceneEdits } = {};
  const sendView = sender(() => engine.call('adjust', liveViewOf(store.getState())));
  const sendSelection = sender(() => engine.call('select', selectionOf(store.getState()).paths));
  const sendEdits = sender(() => {
    const { content, document } = store.getState();
    // New content has brought edits of its own.
    const change = changedFields(sent.contentId === content?.id ? sent.edits : undefined, document.edits);
    sent = { contentId: content?.id, edits: document.edits };
    return engine.call('edit', change);
  });
  const undoings = [
    store.subscribe(({ content, document }, before) => {
      if (content !== before.content || document.edits !== before.document.edits) sendEdits();
    }),
    watch(store, liveViewOf, sendView),
    watch(store, (state) => selectionOf(state).paths, sendSelection),
  ];
  engine.ended.addEventListener('abort', () => undoings.forEach((undo) => undo()));
  for (const send of [sendEdits, sendView, sendSelection]) send();
}
