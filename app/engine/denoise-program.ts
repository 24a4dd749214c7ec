// Talks to native/denoise/main.cpp.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdtempSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setImmediate } from 'node:timers/promises';
import { programPath } from './program-path';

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

/** Each takes some milliseconds, so that the process goes on answering. A whole launch may come between two. */
const PIECE_PIXELS = 2 ** 20;

const programIn = (folder: string): string => programPath(folder, 'denoise/tessera-denoise');

export const hasDenoiser = (folder: string): boolean => existsSync(programIn(folder));

/** The descriptor of a file with no name, which no crash can leave behind. */
function openScratchFile(): number {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-denoise-'));
  try {
    return openSync(join(folder, 'pixels'), 'w+');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function forEachPiece(
  job: DenoiseJob,
  signal: AbortSignal | undefined,
  visit: DenoiseJob['take'],
): Promise<void> {
  const pixels = job.width * job.height;
  const rgb = new Float32Array(3 * Math.min(PIECE_PIXELS, pixels));
  for (let first = 0; first < pixels; first += PIECE_PIXELS) {
    await setImmediate(undefined, { signal });
    visit(first, rgb.subarray(0, 3 * (pixels - first)));
  }
}

/** The images go through files. A pipe would pass only a little of them between each two launches. */
export async function runDenoiser(job: DenoiseJob, { folder, fast, signal }: DenoiseOptions): Promise<void> {
  signal?.throwIfAborted();
  if (!hasDenoiser(folder)) throw new Error(NO_DENOISER);
  const files: number[] = [];
  try {
    while (files.length < 2) files.push(openScratchFile());
    const [input, output] = files;
    let written = 0;
    for (const fill of job.inputs) {
      await forEachPiece(job, signal, (first, rgb) => {
        fill(first, rgb);
        if (writeSync(input, rgb, 0, rgb.byteLength, written) < rgb.byteLength) throw new Error(`${tmpdir()} is full`);
        written += rgb.byteLength;
      });
    }
    const words = [job.width, job.height, fast ? 'fast' : 'high'].map(String);
    const child = spawn(programIn(folder), words, { signal, killSignal: 'SIGKILL', stdio: [input, output, 'pipe'] });
    const [complaint] = await Promise.all([text(child.stderr!), once(child, 'close')]);
    if (child.exitCode !== 0)
      throw new Error(complaint.trim() || `it ended with ${child.signalCode ?? `exit code ${child.exitCode}`}`);
    await forEachPiece(job, signal, (first, rgb) => {
      const position = 3 * first * rgb.BYTES_PER_ELEMENT;
      if (readSync(output, rgb, 0, rgb.byteLength, position) < rgb.byteLength) throw new Error('its image ends early');
      job.take(first, rgb);
    });
  } catch (cause) {
    signal?.throwIfAborted();
    throw new Error(`The denoiser failed: ${(cause as Error).message}`, { cause });
  } finally {
    for (const file of files) closeSync(file);
  }
}
