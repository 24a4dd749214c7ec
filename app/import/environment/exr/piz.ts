// PIZ: the 16-bit words that occur are numbered, put through a Haar wavelet, and Huffman coded.
import { sampleWords, type Block } from './block';
import { Cursor, DAMAGED } from './cursor';
import { decodeHuffman } from './huffman';

const BITMAP_BYTES = 65_536 / 8;

/** The words that occur, in order. Zero always does. */
function readUsedWords(cursor: Cursor): Uint16Array {
  const [firstByte, lastByte] = [cursor.uint16(), cursor.uint16()];
  if (lastByte >= BITMAP_BYTES) throw new Error(DAMAGED);
  const bitmap = cursor.take(Math.max(lastByte - firstByte + 1, 0));
  const used = new Uint16Array(bitmap.length * 8 + 1);
  let count = 1;
  for (let bit = 0; bit < bitmap.length * 8; bit++) {
    const word = firstByte * 8 + bit;
    if (word > 0 && bitmap[bit >> 3] & (1 << (bit & 7))) used[count++] = word;
  }
  return used.subarray(0, count);
}

/** Turns a mean at `a` and a difference at `b` back into two values. Those over 14 bits wide need modular arithmetic. */
function unmix(words: Uint16Array, a: number, b: number, wide: boolean): void {
  if (wide) {
    const second = words[a] - (words[b] >> 1);
    words[a] = words[b] + second - 0x8000;
    words[b] = second;
  } else {
    const difference = (words[b] << 16) >> 16;
    const first = words[a] + (difference & 1) + (difference >> 1);
    words[a] = first;
    words[b] = first - difference;
  }
}

/** In place, from the coarsest level down. Neighbours in a row are `stride` words apart. */
function undoWavelet(words: Uint16Array, width: number, height: number, stride: number, wide: boolean): void {
  for (let gap = (1 << (31 - Math.clz32(Math.min(width, height)))) >> 1; gap >= 1; gap >>= 1) {
    const across = gap * stride;
    const down = across * width;
    for (let y = 0; y + gap <= height; y += 2 * gap) {
      const hasBelow = y + 2 * gap <= height;
      for (let x = 0, at = y * width * stride; x + gap <= width; x += 2 * gap, at += 2 * across) {
        const hasRight = x + 2 * gap <= width;
        if (hasBelow) unmix(words, at, at + down, wide);
        if (hasBelow && hasRight) {
          unmix(words, at + across, at + across + down, wide);
          unmix(words, at + down, at + across + down, wide);
        }
        if (hasRight) unmix(words, at, at + across, wide);
      }
    }
  }
}

export function unpackPiz(packed: Buffer, block: Block): void {
  const cursor = new Cursor(packed);
  const used = readUsedWords(cursor);
  const { words } = block;
  decodeHuffman(cursor.take(cursor.int32()), words);
  for (const plane of block.planes) {
    const stride = sampleWords(plane.channel);
    for (let word = 0; word < stride; word++) {
      undoWavelet(plane.words.subarray(word), plane.width, plane.height, stride, used.length > 1 << 14);
    }
  }
  for (let i = 0; i < words.length; i++) words[i] = used[words[i]];
}
