// B44: each 4 x 4 halves take 14 bytes, or in B44A 3 if they are equal. Other types are stored as they are.
import { once } from '../../once';
import { bytesOf, type Block, type Plane } from './block';
import { Cursor } from './cursor';
import { halfTable } from './half';

/** A shift this large marks a flat square. */
const FLAT_SHIFT = 13;

const perceptualTable = once(() => halfTable((value) => (value < 0 ? 0 : 8 * Math.log(value))));

/** After the first value and a shift come 6-bit differences: down the first column, and from each column to the next. */
function readSquare(packed: Buffer, cursor: Cursor, square: Uint16Array): void {
  const start = cursor.skip(3);
  const shift = packed[start + 2] >> 2;
  square.fill(packed.readUInt16BE(start));
  if (shift >= FLAT_SHIFT) return;
  cursor.skip(11);
  for (let i = 1, bit = 22; i < 16; i++, bit += 6) {
    const at = start + ((bit + 5) >> 3);
    const difference = (((packed[at - 1] << 8) | packed[at]) >> (7 - ((bit + 5) & 7))) & 63;
    square[i] = square[i < 4 ? i - 1 : i - 4] + ((difference - 32) << shift);
  }
}

function readHalves(packed: Buffer, cursor: Cursor, { channel, width, height, words }: Plane): void {
  /** Column by column, as integers that sort as the halves do. */
  const square = new Uint16Array(16);
  const table = channel.perceptual ? perceptualTable() : null;
  for (let top = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4) {
      readSquare(packed, cursor, square);
      for (let i = 0; i < 16; i++) {
        const x = left + (i >> 2);
        const y = top + (i & 3);
        const half = square[i] ^ (square[i] & 0x8000 ? 0x8000 : 0xffff);
        if (x < width && y < height) words[y * width + x] = table ? table[half] : half;
      }
    }
  }
}

export function unpackB44(packed: Buffer, block: Block): void {
  const cursor = new Cursor(packed);
  for (const plane of block.planes) {
    if (plane.channel.type === 'half') readHalves(packed, cursor, plane);
    else bytesOf(plane.words).set(cursor.take(plane.words.byteLength));
  }
}
