// Talks to native/denoise/main.cpp.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';

export interface DenoiseOptions {
  /** Where the addon lies. */
  folder: string;
  /** Quicker, and a little softer. */
  fast?: boolean;
  /** Ends the program, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface DenoiseJob {
  width: number;
  height: number;
  /** Each fills `rgb` with the pixels from `firstPixel` on: the noisy image, albedo and normal. */
  inputs: ((firstPixel: number, rgb: Float32Array) => void)[];
  /** Gets the result piece by piece, in order. */
  take(firstPixel: number, rgb: Float32Array): void;
}

export const NO_DENOISER = 'This build has no denoiser: Open Image Denoise was not installed when it was made.';

/** Each takes under a millisecond, so that the process goes on answering. */
const PIECE_PIXELS = 2 ** 16;

const programIn = (folder: string): string => join(folder, 'denoise/tessera-denoise');

export const hasDenoiser = (folder: string): boolean => existsSync(programIn(folder));

const pieceAt = (firstPixel: number, { width, height }: DenoiseJob): Float32Array =>
  new Float32Array(3 * Math.min(PIECE_PIXELS, width * height - firstPixel));

async function* inputOf(job: DenoiseJob): AsyncGenerator<Uint8Array> {
  for (const fill of job.inputs) {
    for (let first = 0; first < job.width * job.height; first += PIECE_PIXELS) {
      const piece = pieceAt(first, job);
      fill(first, piece);
      yield new Uint8Array(piece.buffer);
      await setImmediate();
    }
  }
}

/** Returns whether every pixel came. */
async function takeOutput(output: AsyncIterable<Buffer>, job: DenoiseJob): Promise<boolean> {
  let [first, filledBytes, piece] = [0, 0, pieceAt(0, job)];
  for await (let chunk of output) {
    while (chunk.length > 0 && piece.length > 0) {
      const copied = chunk.copy(new Uint8Array(piece.buffer), filledBytes);
      chunk = chunk.subarray(copied);
      filledBytes += copied;
      if (filledBytes < piece.byteLength) break;
      job.take(first, piece);
      first += piece.length / 3;
      [filledBytes, piece] = [0, pieceAt(first, job)];
    }
  }
  return piece.length === 0;
}

export async function runDenoiser(job: DenoiseJob, { folder, fast, signal }: DenoiseOptions): Promise<void> {
  signal?.throwIfAborted();
  if (!hasDenoiser(folder)) throw new Error(NO_DENOISER);
  const words = [job.width, job.height, fast ? 'fast' : 'high'].map(String);
  const child = spawn(programIn(folder), words, { signal, killSignal: 'SIGKILL' });
  // If it stops reading, its exit says why.
  pipeline(inputOf(job), child.stdin).catch(() => undefined);
  try {
    const ends = [takeOutput(child.stdout, job), text(child.stderr), once(child, 'close')] as const;
    const [isWhole, complaint] = await Promise.all(ends);
    if (isWhole && child.exitCode === 0) return;
    throw new Error(complaint.trim() || `it ended with ${child.signalCode ?? `exit code ${child.exitCode}`}`);
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`The denoiser failed: ${(cause as Error).message}`, { cause });
  }
}
