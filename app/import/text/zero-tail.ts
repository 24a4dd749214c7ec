// A download that was given its full size first, and never finished, ends in zeros.
import { readRange, subRange, type FileRange } from '../files/file-range';

const ZEROS = Buffer.alloc(2 ** 18);

/** Fewer zeros than this at the end of a file are no sign of trouble by themselves. */
export const TELLING_ZEROS = 64;

export const endsInZeros = (): Error => new Error('it is cut short: it ends in zeros, as an unfinished download does');

/** The size of the range without the zeros that it ends in. */
export function writtenSize(range: FileRange): number {
  for (let end = range.size; end > 0; end -= ZEROS.length) {
    const start = Math.max(end - ZEROS.length, 0);
    const block = readRange(subRange(range, start, end - start));
    if (block.equals(ZEROS.subarray(0, block.length))) continue;
    let size = block.length;
    while (block[size - 1] === 0) size--;
    return start + size;
  }
  return 0;
}

/** For text, which has no zeros of its own. */
export const hasZeroTail = (range: FileRange): boolean =>
  range.size >= TELLING_ZEROS && writtenSize(subRange(range, range.size - TELLING_ZEROS)) === 0;
