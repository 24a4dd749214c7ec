// Truevision TGA 2.0. sharp does not read it, and three's loader does not notice a file that is cut short.
import type { Image } from '../cache-layout';
import {
  BGRA_MASKS,
  BGR_MASKS,
  BGR555_MASKS,
  ignoreBlankAlpha,
  newCanvas,
  pixelAt,
  rowOf,
  unpackPixels,
  unpacker,
  type Canvas,
  type Masks,
} from './packed-pixels';

const HEADER_BYTES = 18;
const [MAPPED, TRUE_COLOR, GREY, RUN_LENGTH] = [1, 2, 3, 8];
const DEPTHS: Record<number, number[] | undefined> = {
  [MAPPED]: [8, 16],
  [TRUE_COLOR]: [15, 16, 24, 32],
  [GREY]: [8, 16],
};
const [ALPHA_BITS, FROM_RIGHT, FROM_TOP] = [15, 16, 32];
const SIGNATURE = Buffer.from('TRUEVISION-XFILE.\0');
/** Where the extension area says what the alpha bits are. 0 is none, 1 and 2 are other data, and 3 is plain alpha. */
const ALPHA_KIND_OFFSET = 494;
const PREMULTIPLIED = 4;

/** The format has no magic number, so this asks whether the header makes sense. */
export function isTga(bytes: Buffer): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const [, hasMap, type, , , , , mapDepth] = bytes;
  const kind = type & ~RUN_LENGTH;
  const mapFits = hasMap === 0 ? kind !== MAPPED : hasMap === 1 && !!DEPTHS[TRUE_COLOR]?.includes(mapDepth);
  return mapFits && !!DEPTHS[kind]?.includes(bytes[16]);
}

function alphaKind(bytes: Buffer): number | undefined {
  if (bytes.length < HEADER_BYTES + 26 || !SIGNATURE.equals(bytes.subarray(-SIGNATURE.length))) return undefined;
  const extension = bytes.readUInt32LE(bytes.length - 26);
  return extension === 0 ? undefined : bytes[extension + ALPHA_KIND_OFFSET];
}

/** Programs often store alpha in 32 bits and declare none, so it counts unless the extension area disowns it. */
function colorMasks(bytes: Buffer, depth: number): Masks {
  const isDeclared = (bytes[17] & ALPHA_BITS) !== 0;
  const kind = alphaKind(bytes);
  const isDisowned = kind === 1 || kind === 2 || (kind === 0 && !isDeclared);
  if (depth > 16) return depth === 32 && !isDisowned ? BGRA_MASKS : BGR_MASKS;
  return depth === 16 && isDeclared && !isDisowned ? [0x7c00, 0x3e0, 0x1f, 0x8000] : BGR555_MASKS;
}

function pixelUnpacker(bytes: Buffer, mapStart: number): (pixel: number) => number {
  const [kind, depth] = [bytes[2] & ~RUN_LENGTH, bytes[16]];
  if (kind === GREY) return unpacker([0xff, 0xff, 0xff, depth === 16 ? 0xff00 : 0]);
  if (kind === TRUE_COLOR) return unpacker(colorMasks(bytes, depth));
  const [first, length, mapDepth] = [bytes.readUInt16LE(3), bytes.readUInt16LE(5), bytes[7]];
  const unpack = unpacker(colorMasks(bytes, mapDepth));
  const map = unpackPixels(bytes, mapStart, Math.ceil(mapDepth / 8), unpack, new Int32Array(length));
  return (index) => {
    if (index < first || index >= first + length) throw new Error('a pixel names a colour that its palette lacks');
    return map[index - first];
  };
}

/** Calls `visit` for each packet, and returns where the last one ends. Packets may run on from row to row. */
function walkPackets(
  bytes: Buffer,
  start: number,
  size: number,
  pixels: number,
  visit?: (at: number, step: number, from: number, to: number) => void,
): number {
  let at = start;
  for (let done = 0; done < pixels;) {
    if (at >= bytes.length) throw new Error('it is cut short: the file ends before its last row of pixels');
    const count = Math.min((bytes[at] & 127) + 1, pixels - done);
    const step = bytes[at++] & 128 ? 0 : size;
    visit?.(at, step, done, done + count);
    at += size + step * (count - 1);
    done += count;
  }
  return at;
}

function turnUpright(canvas: Canvas, descriptor: number): void {
  // Reversing all the texels turns both the rows and their order.
  const fromBottom = !(descriptor & FROM_TOP);
  if (fromBottom) canvas.words.reverse();
  if (fromBottom !== !!(descriptor & FROM_RIGHT)) for (let y = 0; y < canvas.height; y++) rowOf(canvas, y).reverse();
}

function unpremultiply({ texels }: Image): void {
  for (let at = 0; at < texels.length; at += 4) {
    const alpha = texels[at + 3];
    if (alpha > 0) for (let k = 0; k < 3; k++) texels[at + k] = Math.min((texels[at + k] * 255) / alpha + 0.5, 255);
  }
}

/** For bytes that `isTga` accepts. */
export function decodeTga(bytes: Buffer): Image {
  const [width, height, size] = [bytes.readUInt16LE(12), bytes.readUInt16LE(14), Math.ceil(bytes[16] / 8)];
  const mapStart = HEADER_BYTES + bytes[0];
  const start = mapStart + bytes[1] * bytes.readUInt16LE(5) * Math.ceil(bytes[7] / 8);
  const hasRuns = (bytes[2] & RUN_LENGTH) !== 0;
  const end = hasRuns ? walkPackets(bytes, start, size, width * height) : start + width * height * size;
  const canvas = newCanvas(width, height, bytes, end);
  const { words } = canvas;
  const unpack = pixelUnpacker(bytes, mapStart);
  if (hasRuns) {
    walkPackets(bytes, start, size, words.length, (at, step, from, to) => {
      for (let i = from; i < to; i++, at += step) words[i] = unpack(pixelAt(bytes, at, size));
    });
  } else unpackPixels(bytes, start, size, unpack, words);
  ignoreBlankAlpha(canvas);
  if (alphaKind(bytes) === PREMULTIPLIED) unpremultiply(canvas);
  turnUpright(canvas, bytes[17]);
  return canvas;
}
