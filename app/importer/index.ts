// The importer's process. Main starts one for each load, and cancels by killing it.
import { join } from 'node:path';
import { plainText } from '../document/plain-text';
import { importEnvironment, importMaps, importModels, importProps, type ImportError } from '../import';
import { environmentThumbnail } from '../import/environment/thumbnail';
import { reasonOf } from '../import/import-error';
import { WorkerPool } from '../import/workers/worker-pool';
import type { ImporterCalls } from '../protocol/child-calls';
import { answer, FileError, type Handlers } from '../protocol/rpc';

const workerScript = join(import.meta.dirname, 'import-worker.js');

/** The window names the file itself, above the cause. */
function throwCause({ cause, path, missingFile }: ImportError): never {
  const reason = plainText(reasonOf(cause)).replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  throw new FileError(reason, { path, missingFile });
}

/** The last import's threads. Starting them takes ten times as long as posing an animated model. */
const idlePools: WorkerPool[] = [];

async function withWorkers<T>(job: (workers: WorkerPool) => Promise<T>): Promise<T> {
  const workers = idlePools.pop() ?? new WorkerPool(workerScript);
  try {
    const result = await job(workers);
    idlePools.push(workers);
    return result;
  } catch (error) {
    await workers.close();
    throw error;
  }
}

const handlers: Handlers<ImporterCalls, unknown> = {
  importModels: ({ sources, keep }, { onProgress, onPreview }) =>
    withWorkers((workers) => importModels(sources, { keep, workers, onProgress, onPreview })).catch(throwCause),
  async importEnvironment({ path, keep }, { onProgress }) {
    const warnings: string[] = [];
    const onWarning = (text: string) => warnings.push(text);
    const map = await importEnvironment(path, { keep, onProgress, onWarning }).catch(throwCause);
    return { map, warnings };
  },
  importMaps: ({ requests, keep }, { onProgress }) => importMaps(requests, { keep, workerScript, onProgress }),
  importProps: ({ studioPath, keep }) => importProps(studioPath, { keep }),
  async environmentThumbnail({ path, keep }) {
    const { width, height, texels } = await environmentThumbnail(path, { keep });
    return { width, height, pixels: texels };
  },
  async exportGlb({ path, scene }, { onProgress }) {
    const { writeGlb } = await import('../export/write-glb');
    return writeGlb(path, scene, (fraction) => onProgress({ stage: 'Writing', fraction }));
  },
};

const { parentPort } = process;
parentPort.on('message', (event) => void answer(handlers, event, (reply) => parentPort.postMessage(reply)));
