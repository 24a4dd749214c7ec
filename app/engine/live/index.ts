// The engine's process.
import { constants, getPriority, setPriority } from 'node:os';
import type { EngineSetup } from '../../protocol/child-calls';
import { answer, errorReply, type RpcReply, type RpcRequest } from '../../protocol/rpc';
import { loadAddon } from '../load-addon';
import { engineHandlers } from './engine-handlers';

// On the CPU it takes every core, and the window must still get its turn.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

const { parentPort } = process;
const post = (reply: RpcReply) => parentPort.postMessage(reply);

try {
  const setup = JSON.parse(process.argv[2]) as EngineSetup;
  const handlers = engineHandlers(loadAddon(setup.nativeFolder), setup);
  parentPort.on('message', (event) => void answer(handlers, event, post));
} catch (error) {
  // Staying alive to refuse each call is how main learns the cause.
  parentPort.on('message', ({ data }) => post(errorReply((data as RpcRequest).id, error)));
}
