// The engine's process, which also tells the soak the size of its heap. With `leak`, it leaks a little for each scene.
/* global process, Buffer */
import { openSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const [script, leak] = process.argv.slice(3);
await import(script);

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const leaked = [];

process.parentPort.on('message', async ({ data: { id, name, request } }) => {
  if (name === 'show' && leak) leaked.push(openSync(script), Buffer.alloc(64 * 1024, 1));
  if (name !== 'ping' || request !== 'heap') return;
  collectGarbage();
  // Buffers are freed a turn after their objects.
  await setImmediate();
  collectGarbage();
  process.parentPort.postMessage({ id: id - 1, type: 'result', result: process.memoryUsage() });
});
