import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Gives a job a temporary folder, and removes it however the job ends. Ctrl-C aborts the job's signal. */
export async function withScratchFolder<T>(job: (folder: string, signal: AbortSignal) => Promise<T>): Promise<T> {
  const stopping = new AbortController();
  const stop = (name: NodeJS.Signals): void => stopping.abort(name);
  const folder = await mkdtemp(join(tmpdir(), 'tessera-bench-'));
  for (const name of STOP_SIGNALS) process.on(name, stop);
  try {
    return await job(folder, stopping.signal);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    for (const name of STOP_SIGNALS) process.off(name, stop);
    if (stopping.signal.aborted) process.kill(process.pid, stopping.signal.reason as NodeJS.Signals);
  }
}
