import { messageOf } from '../../protocol/rpc';
import type { Comparison } from '../../protocol/window-state';
import { liveViewOf, type MainStore } from '../state/store';
import { watch } from '../state/watch';
import { ignoreExit } from './engine-child';
import type { EngineSupervisor } from './engine-supervisor';

/** Returns the function that starts the comparison of traversals, or cancels it. The live tracer rests meanwhile. */
export function comparisonToggle(store: MainStore, supervisor: EngineSupervisor): () => Promise<void> {
  let running = new AbortController();

  function clear(): void {
    running.abort();
    store.setState({ comparison: null });
  }

  /** A fault is not tried again, since the comparison may have caused it. */
  async function compare(signal: AbortSignal): Promise<Comparison> {
    try {
      const engine = await supervisor.ready();
      signal.throwIfAborted();
      signal.addEventListener('abort', () => void engine.call('cancelCompare', null).catch(ignoreExit));
      const { device } = await engine.call('describe', null);
      signal.throwIfAborted();
      const result = await engine.call('compare', liveViewOf(store.getState()));
      return { phase: 'done', result, device: device.name };
    } catch (error) {
      return { phase: 'failed', cause: messageOf(error) };
    }
  }

  // Its figures are of one scene.
  watch(store, ({ content }) => content?.id, clear);

  return async () => {
    const { comparison, content } = store.getState();
    if (comparison?.phase === 'running') return clear();
    if (!content) return;
    const { signal } = (running = new AbortController());
    store.setState({ comparison: { phase: 'running' } });
    const outcome = await compare(signal);
    if (!signal.aborted) store.setState({ comparison: outcome });
  };
}
