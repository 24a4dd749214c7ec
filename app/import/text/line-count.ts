import { readInto, subRange, type FileRange } from '../files/file-range';
import { Byte, type Bytes } from './bytes';
import { CHUNK_BYTES } from './chunk-size';

/** Has a 1 in each byte where the word has a zero. */
const zeroBytes = (word: number): number => (~(((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101;

/** Takes four bytes at a step, which is several times as fast as one. A CRLF counts once. */
function lineEndsIn(view: DataView, size: number, followsReturn: boolean): number {
  let count = 0;
  for (let at = 0, carry = followsReturn ? 1 : 0; at < size; at += 4) {
    const word = view.getInt32(at, true);
    const returns = zeroBytes(word ^ 0x0d0d0d0d);
    const loneFeeds = zeroBytes(word ^ 0x0a0a0a0a) & ~((returns << 8) | carry);
    count += Math.imul(returns | loneFeeds, 0x01010101) >>> 24;
    carry = returns >>> 24;
  }
  return count;
}

/** The lines of a text, without parsing it: exact for UTF-8, and never too few for UTF-16. */
export function mostLines(range: FileRange): number {
  const block = Buffer.alloc(Math.min(CHUNK_BYTES, range.size) + 3);
  const view = new DataView(block.buffer, block.byteOffset);
  let lines = 0;
  let last: Byte = Byte.LineFeed;
  for (let start = 0; start < range.size; start += CHUNK_BYTES) {
    const part = subRange(range, start, CHUNK_BYTES);
    readInto(part, block.fill(0, part.size));
    lines += lineEndsIn(view, part.size, last === Byte.Return);
    last = (block as Bytes)[part.size - 1];
  }
  return last === Byte.LineFeed || last === Byte.Return ? lines : lines + 1;
}
