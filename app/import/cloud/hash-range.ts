import { createHash } from 'node:crypto';
import { readInto, subRange, type FileRange } from '../files/file-range';

/** Small enough to be hashed while it is still in the processor's cache. */
const block = Buffer.allocUnsafeSlow(2 ** 18);

export function hashRange(range: FileRange): string {
  const hash = createHash('sha256');
  for (let start = 0; start < range.size; start += block.length) {
    const part = subRange(range, start, block.length);
    readInto(part, block);
    hash.update(block.subarray(0, part.size));
  }
  return hash.digest('hex');
}
