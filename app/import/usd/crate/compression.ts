// A crate file's packing: LZ4 blocks, and under them integers as differences of varying width.
// The LZ4 packages for JavaScript read frames, or check no bounds.
import { LIMITS, checkLimit } from '../../limits';
import { damaged, type Cursor } from './cursor';

/** One byte of LZ4 stands for at most this many. */
const LARGEST_RATIO = 255;
const SHORTEST_MATCH = 4;

const unsound = (): Error => damaged('its compressed data does not unpack');

/** Gives the number of bytes written. */
function unpackBlock(block: Uint8Array, output: Uint8Array): number {
  let from = 0;
  let to = 0;
  const lengthFrom = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15; more && from < block.length; more = block[from++] === 255) length += block[from];
    return length;
  };
  while (from < block.length) {
    const token = block[from++];
    const literals = lengthFrom(token >> 4);
    if (from + literals > block.length || to + literals > output.length) throw unsound();
    for (const end = to + literals; to < end;) output[to++] = block[from++];
    if (from === block.length) break;
    const distance = block[from++] | (block[from++] << 8);
    const matched = lengthFrom(token & 15) + SHORTEST_MATCH;
    if (distance === 0 || distance > to || to + matched > output.length) throw unsound();
    for (const end = to + matched; to < end; to++) output[to] = output[to - distance];
  }
  return to;
}

/** Reads a size and that many packed bytes, which must unpack to between `least` and `most`. */
export function readPacked(cursor: Cursor, least: number, most = least): Buffer {
  const packed = cursor.bytes(cursor.count(1));
  const possible = packed.length * LARGEST_RATIO;
  if (least < 0 || least > possible) throw damaged('it promises more than its compressed data can hold');
  checkLimit(least, LIMITS.bufferBytes, 'bytes in one array');
  const output = Buffer.allocUnsafe(Math.min(most, possible, LIMITS.bufferBytes));
  // The first byte counts blocks, of which there are several only past the largest buffer.
  if (packed[0] > 0) throw unsound();
  const size = unpackBlock(packed.subarray(1), output);
  if (size < least) throw unsound();
  return output.subarray(0, size);
}

/** Two bits for each integer say whether its step from the last is the commonest one, or how wide it is. */
function readSteps(cursor: Cursor, count: number, width: 4 | 8): Int32Array | Float64Array {
  checkLimit(count * width, LIMITS.bufferBytes, 'bytes in one array');
  if (count < 0) throw unsound();
  if (count === 0) {
    readPacked(cursor, 0, width);
    return new Int32Array();
  }
  let at = width + Math.ceil(count / 4);
  const bytes = readPacked(cursor, at, at + count * width);
  const stepAt = (offset: number, size: number): number =>
    size === 8 ? Number(bytes.readBigInt64LE(offset)) : bytes.readIntLE(offset, size);
  const commonest = stepAt(0, width);
  const values = width === 4 ? new Int32Array(count) : new Float64Array(count);
  for (let i = 0, last = 0; i < count; last = values[i++]) {
    const code = (bytes[width + (i >> 2)] >> (2 * (i & 3))) & 3;
    const size = code && (width << code) >> 3;
    if (at + size > bytes.length) throw unsound();
    values[i] = last + (code ? stepAt(at, size) : commonest);
    at += size;
  }
  return values;
}

export const readPackedInts = (cursor: Cursor, count: number): Int32Array => readSteps(cursor, count, 4) as Int32Array;

export const readPackedLongs = (cursor: Cursor, count: number): Int32Array | Float64Array =>
  readSteps(cursor, count, 8);
