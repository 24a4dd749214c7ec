import { ignoreExit, type Engine } from './engine-child';
import { liveViewOf, type MainStore } from './store';
import { watch } from './watch';

/** Keeps an engine's view in step. One is in flight and the latest wins, so moves cannot queue up behind launches. */
export function keepViewInStep(store: MainStore, engine: Engine): void {
  let isSending = false;
  let isBehind = false;

  async function send(): Promise<void> {
    isBehind = true;
    if (isSending) return;
    isSending = true;
    while (isBehind) {
      isBehind = false;
      await engine.call('adjust', liveViewOf(store.getState())).catch(ignoreExit);
    }
    isSending = false;
  }

  engine.ended.addEventListener(
    'abort',
    watch(store, liveViewOf, () => void send()),
  );
  void send();
}
