// The entry of a worker thread. It answers one task at a time.
import { parentPort } from 'node:worker_threads';
import { ImporterFault, reasonOf } from '../import-error';
import type { TaskReply, TaskRequest } from './messages';
import { runTask } from './tasks';

/** Small buffers are left to be copied: they may be part of Buffer's pool, which cannot be moved. */
function collectBuffers(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    if (value.buffer instanceof ArrayBuffer && value.buffer.byteLength > Buffer.poolSize) found.add(value.buffer);
  } else if (typeof value === 'object' && value !== null) {
    for (const item of value instanceof Map ? value.values() : Object.values(value)) collectBuffers(item, found);
  }
  return found;
}

async function answer({ name, input }: TaskRequest): Promise<void> {
  const reply: TaskReply = await runTask(name, input as never).then(
    (result) => ({ result }),
    (error: unknown) => ({ reason: reasonOf(error), isFault: error instanceof ImporterFault }),
  );
  parentPort?.postMessage(reply, [...collectBuffers(reply, new Set())]);
}

parentPort?.on('message', (request: TaskRequest) => void answer(request));
