// The compressions that are built of runs, differences and zlib: none, RLE, ZIP and PXR24.
import { inflateSync } from 'node:zlib';
import { bytesOf, rowsInFileOrder, type Block } from './block';
import { Cursor, DAMAGED } from './cursor';

/** `size` is the most that may come out. */
export function inflate(packed: Uint8Array, size: number): Buffer {
  try {
    return inflateSync(packed, { maxOutputLength: size, chunkSize: Math.max(size + 1, 64) });
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}

/** A signed count, then that many bytes if it is negative, and else one byte to repeat. */
export function expandRuns(packed: Uint8Array, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  let to = 0;
  let from = 0;
  while (from < packed.length && to < size) {
    const count = (packed[from++] << 24) >> 24;
    if (count < 0) for (let i = count; i < 0; i++) bytes[to++] = packed[from++];
    else for (let i = 0, value = packed[from++]; i <= count; i++) bytes[to++] = value;
  }
  if (to !== size || from !== packed.length) throw new Error(DAMAGED);
  return bytes;
}

/** From differences between bytes, all the low ones first and then the high ones, to words. */
export function sumDifferences(differences: Uint8Array): Uint16Array {
  const words = new Uint16Array(differences.length >> 1);
  const count = words.length;
  let byte = 128;
  for (let i = 0; i < count; i++) words[i] = byte = (byte + differences[i] - 128) & 255;
  for (let i = 0; i < count; i++) words[i] |= (byte = (byte + differences[count + i] - 128) & 255) << 8;
  return words;
}

export function unpackRaw(raw: Uint8Array, block: Block): void {
  if (raw.length !== block.words.byteLength) throw new Error(DAMAGED);
  let end = 0;
  for (const [, row] of rowsInFileOrder(block)) bytesOf(row).set(raw.subarray(end, (end += row.byteLength)));
}

export function unpackRle(packed: Buffer, block: Block): void {
  unpackRaw(bytesOf(sumDifferences(expandRuns(packed, block.words.byteLength))), block);
}

export function unpackZip(packed: Buffer, block: Block): void {
  unpackRaw(bytesOf(sumDifferences(inflate(packed, block.words.byteLength))), block);
}

/** PXR24 drops the lowest byte of a float. */
const PXR24_BYTES = { uint: 4, half: 2, float: 3 };

/** A row holds differences between samples: the highest byte of each, then the next byte of each, and so on. */
export function unpackPxr24(packed: Buffer, block: Block): void {
  const cursor = new Cursor(inflate(packed, block.words.byteLength));
  for (const [{ type }, row] of rowsInFileOrder(block)) {
    const width = type === 'half' ? row.length : row.length / 2;
    const bytes = cursor.take(width * PXR24_BYTES[type]);
    for (let x = 0, sample = 0; x < width; x++) {
      let difference = 0;
      for (let at = x; at < bytes.length; at += width) difference = (difference << 8) | bytes[at];
      sample = (sample + (type === 'float' ? difference << 8 : difference)) | 0;
      if (type === 'half') row[x] = sample;
      else {
        row[2 * x] = sample;
        row[2 * x + 1] = sample >>> 16;
      }
    }
  }
}
