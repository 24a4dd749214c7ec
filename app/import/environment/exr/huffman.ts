// The Huffman code of PIZ and DWA. It is canonical, with the longest codes counting up from zero.
import { Cursor, DAMAGED } from './cursor';

const LONGEST_CODE = 58;
/** In the table of lengths, 59 to 62 stand for 2 to 5 unused symbols, and this for 6 and a byte's worth more. */
const LONG_GAP = 63;
/** Codes up to this long are decoded by one look-up. */
const TABLE_BITS = 14;
/** No symbol of a sound file starts so near the end that reading it leaves the padding. */
const PADDING_BYTES = 16;

/** At most 25 bits, the highest first. */
const bitsAt = (view: DataView, position: number, count: number): number =>
  (view.getInt32(position >>> 3) << (position & 7)) >>> (32 - count);

interface Code {
  /** By length: the symbols in the order of their codes, and the first of those codes. */
  symbols: number[][];
  firstCodes: Int32Array;
  /** By the next bits: a symbol times 16 plus its length, or 0 if the code is longer. */
  table: Int32Array;
}

/** Also returns how many bytes the lengths took. */
function readLengths(view: DataView, size: number, lowest: number, highest: number): [number[][], number] {
  const symbols = Array.from({ length: LONGEST_CODE + 1 }, (): number[] => []);
  let position = 0;
  for (let symbol = lowest; symbol <= highest;) {
    if (position >= size * 8) throw new Error(DAMAGED);
    const length = bitsAt(view, position, 6);
    position += 6;
    if (length === LONG_GAP) {
      symbol += 6 + bitsAt(view, position, 8);
      position += 8;
    } else if (length > LONGEST_CODE) symbol += length - LONGEST_CODE + 1;
    else symbols[length].push(symbol++);
  }
  return [symbols, Math.ceil(position / 8)];
}

function buildCode(symbols: number[][]): Code {
  const firstCodes = new Int32Array(LONGEST_CODE + 1);
  for (let length = LONGEST_CODE; length > 1; length--) {
    firstCodes[length - 1] = (firstCodes[length] + symbols[length].length) >> 1;
  }
  const table = new Int32Array(1 << TABLE_BITS);
  for (let length = 1; length <= TABLE_BITS; length++) {
    if (firstCodes[length] + symbols[length].length > 1 << length) throw new Error(DAMAGED);
    const spare = TABLE_BITS - length;
    symbols[length].forEach((symbol, index) => {
      const code = firstCodes[length] + index;
      table.fill(symbol * 16 + length, code << spare, (code + 1) << spare);
    });
  }
  return { symbols, firstCodes, table };
}

function decode(view: DataView, start: number, end: number, code: Code, repeat: number, words: Uint16Array): void {
  const { symbols, firstCodes, table } = code;
  let position = start;
  let next = 0;
  while (position < end && next < words.length) {
    let bits = bitsAt(view, position, TABLE_BITS);
    let length = table[bits] & 15;
    let symbol = table[bits] >> 4;
    if (length === 0) {
      length = TABLE_BITS;
      do bits = (bits << 1) | bitsAt(view, position + length++, 1);
      while (length < LONGEST_CODE && bits < firstCodes[length]);
      if (bits - firstCodes[length] >= symbols[length].length) throw new Error(DAMAGED);
      symbol = symbols[length][bits - firstCodes[length]];
    }
    position += length;
    if (symbol === repeat) {
      const last = words[next - 1];
      for (let count = bitsAt(view, position, 8); count > 0; count--) words[next++] = last;
      position += 8;
    } else words[next++] = symbol;
  }
  if (next !== words.length || position !== end) throw new Error(DAMAGED);
}

/** Fills `words`, which must be as long as what was encoded. */
export function decodeHuffman(packed: Buffer, words: Uint16Array): void {
  const cursor = new Cursor(packed);
  // The highest symbol is no value: it repeats the last one.
  const [lowest, highest, , bitCount] = Array.from({ length: 5 }, () => cursor.int32());
  if (lowest < 0 || highest > 65_536) throw new Error(DAMAGED);
  const size = cursor.left;
  const padded = new Uint8Array(size + PADDING_BYTES);
  padded.set(cursor.take(size));
  const view = new DataView(padded.buffer);
  const [symbols, start] = readLengths(view, size, lowest, highest);
  if (bitCount > (size - start) * 8) throw new Error(DAMAGED);
  decode(view, start * 8, start * 8 + bitCount, buildCode(symbols), highest, words);
}
