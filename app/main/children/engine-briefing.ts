// Brings a new engine up to date with the store, and passes on what it has to say.
import { messageOf } from '../../protocol/rpc';
import type { EngineInfo } from '../../protocol/window-state';
import { notify } from '../state/notices';
import { liveViewOf, type MainStore } from '../state/store';
import { TimeoutFault, type Engine } from './engine-child';

/** Rejects when the engine ends. A fault that it reports ends it. */
export async function relayEvents(engine: Engine, store: MainStore): Promise<never> {
  for (;;) {
    const event = await engine.call('nextEvent', null);
    if (event.type === 'warning') notify(store, 'warning', event.title, event.detail);
    else engine.kill(event.isTimeout ? new TimeoutFault(event.cause) : new Error(event.cause));
  }
}

/** The sizes may have been chosen for another device, or while no engine could check them. */
async function giveBlockSizes(engine: Engine, store: MainStore): Promise<void> {
  const { blockThreads } = store.getState().limits;
  if (Object.keys(blockThreads).length === 0) return;
  try {
    await engine.call('setLimits', { blockThreads });
  } catch (error) {
    engine.ended.throwIfAborted();
    store.setState(({ limits }) => ({ limits: { ...limits, blockThreads: {} } }));
    notify(store, 'warning', 'The block sizes are back to their defaults', messageOf(error));
  }
}

/** `samples` are those that the checkpoint brought back. */
export async function brief(engine: Engine, store: MainStore): Promise<EngineInfo & { samples: number }> {
  const info = await engine.call('describe', null);
  await giveBlockSizes(engine, store);
  const { content, document } = store.getState();
  if (!content) return { ...info, samples: 0 };
  await engine.call('show', { ...content, edits: document.edits });
  return { ...info, samples: await engine.call('resume', liveViewOf(store.getState())) };
}
