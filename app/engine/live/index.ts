// The engine's process. Its one argument is the addon's directory.
import { answer, messageOf, type RpcReply, type RpcRequest } from '../../protocol/rpc';
import { loadAddon } from '../load-addon';
import { engineHandlers } from './engine-handlers';

const { parentPort } = process;
const post = (reply: RpcReply) => parentPort.postMessage(reply);

try {
  const handlers = engineHandlers(loadAddon(process.argv[2]));
  parentPort.on('message', (event) => void answer(handlers, event, post));
} catch (error) {
  // Staying alive to refuse each call is how main learns the cause.
  parentPort.on('message', ({ data }) =>
    post({ id: (data as RpcRequest).id, type: 'error', message: messageOf(error) }),
  );
}
