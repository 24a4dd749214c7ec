import { Byte } from '../text/bytes';
import { endsStatement, endsWord, isDigit, type Scanner } from '../text/scanner';
import { ABSENT, RELATIVE_BIAS, type ChunkFaces } from './obj-chunk';

/** An index of more digits is past any count that the limits allow, and stands as `TOO_LARGE`. */
const MOST_DIGITS = 9;
const TOO_LARGE = 10 ** MOST_DIGITS;

/** Reads the `f` or the `l` statements of one chunk after another. Most of a file's bytes pass through its one loop. */
export class FaceParser {
  count = 0;
  corners = 0;
  /** Three planes of `room` entries: each corner's vertex, UV and normal. */
  private indices = new Int32Array(0);
  private sizes = new Uint32Array(0);
  private room = 0;
  /** A bit for each plane that some corner gives. */
  private planes = 0;
  private hasRelativeIndices = false;

  constructor(private readonly fewestCorners: 2 | 3) {}

  /** A corner takes two bytes at least, so room for the chunk's is made at once. */
  begin(chunkBytes: number): void {
    this.count = this.corners = this.planes = 0;
    this.hasRelativeIndices = false;
    if (this.room * 2 > chunkBytes) return;
    this.room = Math.ceil(chunkBytes * 0.6);
    this.indices = new Int32Array(this.room * 3);
    this.sizes = new Uint32Array(Math.ceil(this.room / 3));
  }

  /** The counts are of the numbers that the chunk's lists hold so far. A face that cannot be read is left out. */
  read(scanner: Scanner, positionNumbers: number, uvNumbers: number, normalNumbers: number): boolean {
    const { bytes } = scanner;
    const { indices, room } = this;
    let { at } = scanner;
    let corner = this.corners;
    let firstPlanes = 0;
    let planes = 0;
    for (; ; corner++) {
      let byte = bytes[at];
      if (byte === Byte.Space) byte = bytes[++at];
      if (!isDigit(byte)) {
        scanner.at = at;
        byte = scanner.peek();
        if (endsStatement(byte)) break;
        at = scanner.at;
      }

      indices[room + corner] = indices[2 * room + corner] = ABSENT;
      planes = 0;
      for (let plane = 0; ; plane++) {
        const isNegative = byte === Byte.Minus;
        if (isNegative || byte === Byte.Plus) byte = bytes[++at];
        const start = at;
        let index = 0;
        for (; isDigit(byte); byte = bytes[++at]) index = (index * 10 + byte - Byte.Zero) | 0;
        if (at - start > MOST_DIGITS) index = longIndex(bytes, start, at);
        if (isNegative && index > 0) {
          const held = plane === 0 ? positionNumbers / 3 : plane === 1 ? uvNumbers / 2 : normalNumbers / 3;
          index = (held - index - RELATIVE_BIAS + 1) | 0;
          this.hasRelativeIndices = true;
        }
        indices[plane * room + corner] = index - 1;
        if (at > start) planes |= 1 << plane;
        if (byte !== Byte.Slash || plane === 2) break;
        byte = bytes[++at];
      }
      if ((planes & 1) === 0 || !endsWord(byte)) {
        scanner.at = at;
        return false;
      }
      firstPlanes ||= planes;
      this.planes |= planes;
    }

    const size = corner - this.corners;
    // Corners may differ in form, but a lesser one at the very end of the file was cut off.
    if (size < this.fewestCorners || (at === scanner.end && planes < firstPlanes)) return false;
    this.sizes[this.count++] = size;
    this.corners = corner;
    return true;
  }

  take(): ChunkFaces {
    const { count, corners, room, hasRelativeIndices } = this;
    const plane = (number: number): Int32Array =>
      this.indices.slice(number * room, number * room + (this.planes & (1 << number) ? corners : 0));
    return {
      vertexIndices: plane(0),
      uvIndices: plane(1),
      normalIndices: plane(2),
      hasRelativeIndices,
      faces: count,
      faceSizes: this.sizes.slice(0, this.fewestCorners === 3 && corners === count * 3 ? 0 : count),
    };
  }
}

/** It may only be padded with zeros. */
function longIndex(bytes: Buffer, start: number, end: number): number {
  return Math.min(Number(bytes.toString('latin1', start, end)), TOO_LARGE) | 0;
}
