import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withStopSignal } from '../stop-signal';

/** Gives a job a temporary folder, and removes it however the job ends. Ctrl-C aborts the job's signal. */
export function withScratchFolder<T>(job: (folder: string, signal: AbortSignal) => Promise<T>): Promise<T> {
  return withStopSignal(async (signal) => {
    const folder = await mkdtemp(join(tmpdir(), 'tessera-bench-'));
    try {
      return await job(folder, signal);
    } finally {
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  });
}
