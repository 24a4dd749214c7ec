import { pipeline } from 'node:stream';
import { createInflate, inflateSync } from 'node:zlib';
import { counted } from '../../../document/counted';
import { readRange, subRange, type FileRange } from '../../files/file-range';
import { BEST_DEFLATE_RATIO } from '../../limits';
import type { Numbers, StoredArray } from './record';

export const ARRAY_TYPES = {
  d: Float64Array,
  f: Float32Array,
  l: BigInt64Array,
  i: Int32Array,
  b: Uint8Array,
  c: Uint8Array,
};

type ArrayType = (typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES];

const PIECE_BYTES = 2 ** 20;
/** Up to this size, a trip to zlib's threads costs more than it saves. */
const SMALL_BYTES = 2 ** 17;

function* piecesOf(range: FileRange): Generator<Buffer> {
  for (let at = 0; at < range.size; at += PIECE_BYTES) yield readRange(subRange(range, at, PIECE_BYTES));
}

async function* inflated(range: FileRange, size: number): AsyncGenerator<Buffer, void, void> {
  try {
    if (size <= SMALL_BYTES) return yield inflateSync(readRange(range), { maxOutputLength: size });
    // A failure destroys the last stream with its error, which the loop then throws.
    const stream = pipeline(piecesOf(range), createInflate({ chunkSize: PIECE_BYTES }), () => {});
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      // A stream joins the chunks that wait.
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
    }
  } catch (cause) {
    throw new Error('it is damaged: an array cannot be unpacked', { cause });
  }
}

/** Converts a piece at a time, so that doubles which are wanted as floats are never all in memory. */
async function convert(pieces: AsyncIterable<Buffer> | Iterable<Buffer>, Type: ArrayType, target: Numbers) {
  const itemBytes = Type.BYTES_PER_ELEMENT;
  const aligned = new Uint8Array(Math.min(PIECE_BYTES, target.length * itemBytes) + itemBytes);
  let [held, done] = [0, 0];
  for await (const piece of pieces) {
    if (done * itemBytes + held + piece.length > target.length * itemBytes) {
      throw new Error('it is damaged: an array holds more than its header says');
    }
    aligned.set(piece, held);
    held += piece.length;
    const items = new Type(aligned.buffer, 0, Math.floor(held / itemBytes));
    target.set(items instanceof BigInt64Array ? Float64Array.from(items, Number) : items, done);
    done += items.length;
    aligned.copyWithin(0, items.byteLength, held);
    held -= items.byteLength;
  }
  if (done < target.length) throw new Error('it is damaged: an array holds less than its header says');
}

export function binaryArray(Type: ArrayType, length: number, encoding: number, range: FileRange): StoredArray {
  const size = length * Type.BYTES_PER_ELEMENT;
  if (encoding > 1) throw new Error(`it is damaged: an array has the unknown encoding ${encoding}`);
  if (size > range.size * (encoding ? BEST_DEFLATE_RATIO : 1)) {
    throw new Error(`it is damaged: an array promises ${counted(length, 'number')} in ${counted(range.size, 'byte')}`);
  }
  return {
    length,
    readInto: async (target) => {
      if (length > 0)
        await convert(encoding ? inflated(range, size) : piecesOf(subRange(range, 0, size)), Type, target);
    },
  };
}
