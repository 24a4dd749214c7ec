import type { SceneEdits } from '../../document/edits/edits';
import { changedFields } from '../../document/fields';
import { selectionOf } from '../editing/selection';
import { liveViewOf, type MainStore } from '../state/store';
import { watch } from '../state/watch';
import { ignoreExit, type Engine } from './engine-child';

/** One call is in flight and the latest wins, so changes cannot queue up behind launches. */
function latestWins(call: () => Promise<void>): () => void {
  let isSending = false;
  let isBehind = false;
  async function send(): Promise<void> {
    isBehind = true;
    if (isSending) return;
    isSending = true;
    while (isBehind) {
      isBehind = false;
      await call().catch(ignoreExit);
    }
    isSending = false;
  }
  return () => void send();
}

/** Keeps an engine's view, edits and selection in step. */
export function keepViewInStep(store: MainStore, engine: Engine): void {
  let sent: { contentId?: number; edits?: SceneEdits } = {};
  const sendView = latestWins(() => engine.call('adjust', liveViewOf(store.getState())));
  const sendSelection = latestWins(() => engine.call('select', selectionOf(store.getState()).paths));
  const sendEdits = latestWins(() => {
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
