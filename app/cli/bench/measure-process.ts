import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';

export interface ProcessOptions {
  env?: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

export interface Measured {
  /** From start to exit, by the wall clock. */
  seconds: number;
  /** Resident, with the files that it has mapped. Only Linux tells, so elsewhere it is 0. */
  peakBytes: number;
  output: string;
}

const POLL_MS = 10;
const MOST_OUTPUT_BYTES = 2 ** 26;

/** Linux keeps the high-water mark, so only a rise in the last moment before the exit can be missed. */
async function peakBytesOf(pid: number | undefined): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8').catch(() => '');
  return 1024 * Number(/^VmHWM:\s*(\d+) kB/m.exec(status)?.[1] ?? 0);
}

/** Runs a program to its end. A failure's message is the program's last complaint, and its cause is Node's error. */
export function measureProcess(program: string, args: string[], options: ProcessOptions): Promise<Measured> {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    let peakBytes = 0;
    const child = execFile(program, args, { ...options, maxBuffer: MOST_OUTPUT_BYTES }, (cause, output, complaints) => {
      clearInterval(timer);
      if (!cause) return resolve({ seconds: (performance.now() - start) / 1000, peakBytes, output });
      const complaint = complaints.trim().split('\n').at(-1) || `it exited with ${cause.code}`;
      reject(new Error(cause.signal ? `it was ended by ${cause.signal}` : complaint, { cause }));
    });
    const poll = (): void => void peakBytesOf(child.pid).then((bytes) => (peakBytes = Math.max(peakBytes, bytes)));
    const timer = setInterval(poll, POLL_MS);
  });
}
