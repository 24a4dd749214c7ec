import { closeSync, openSync, readSync } from 'node:fs';
import { LIMITS, checkLimit } from '../limits';

/** A stretch of a regular file on disk. It is plain data, so a worker can be handed one and read it by itself. */
export interface FileRange {
  file: string;
  start: number;
  size: number;
}

/** The most that one call to the system reads. */
const LONGEST_READ = 2 ** 30;

export function cutShort(promiser: string, promised: number, held: number): Error {
  const [wanted, found] = [promised, held].map((bytes) => bytes.toLocaleString('en'));
  return new Error(`it is cut short: ${promiser} promises ${wanted} bytes, and there are only ${found}`);
}

/** The part that starts at `offset`, ending where `range` does if that comes first. */
export function subRange(range: FileRange, offset: number, size = Infinity): FileRange {
  const skipped = Math.min(offset, range.size);
  return { file: range.file, start: range.start + skipped, size: Math.min(size, range.size - skipped) };
}

/** Reads the range into the start of `target`, which must be large enough. */
export function readInto({ file, start, size }: FileRange, target: NodeJS.ArrayBufferView): void {
  const descriptor = openSync(file, 'r');
  try {
    for (let done = 0; done < size;) {
      const count = readSync(descriptor, target, done, Math.min(size - done, LONGEST_READ), start + done);
      if (count === 0) throw new Error('the file became shorter while it was being read');
      done += count;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The range in a buffer of its own, which is aligned and can be transferred. Large files are read a part at a time. */
export function readRange(range: FileRange): Buffer {
  checkLimit(range.size, LIMITS.bufferBytes, 'bytes that must be read in one piece');
  const bytes = Buffer.allocUnsafeSlow(range.size);
  readInto(range, bytes);
  return bytes;
}
