// The importer's process. Main starts one for each load, and cancels by killing it.
import { plainText } from '../document/plain-text';
import { importEnvironment, importScene, type ImportError } from '../import';
import { reasonOf } from '../import/import-error';
import type { ImporterCalls } from '../protocol/child-calls';
import { answer, type Handlers } from '../protocol/rpc';

/** The window names the file itself, above the cause. */
function throwCause({ cause }: ImportError): never {
  throw new Error(plainText(reasonOf(cause)).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()));
}

const handlers: Handlers<ImporterCalls, unknown> = {
  importScene: ({ path, keep }, { onProgress }) => importScene(path, { keep, onProgress }).catch(throwCause),
  async importEnvironment({ path, keep }, { onProgress }) {
    const warnings: string[] = [];
    const onWarning = (text: string) => warnings.push(text);
    const map = await importEnvironment(path, { keep, onProgress, onWarning }).catch(throwCause);
    return { map, warnings };
  },
};

const { parentPort } = process;
parentPort.on('message', (event) => void answer(handlers, event, (reply) => parentPort.postMessage(reply)));
