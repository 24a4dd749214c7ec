// Windows and OS/2 bitmaps. sharp does not read them, and the packages that do allocate whatever a header asks for.
import type { Image } from '../cache-layout';
import {
  BGRA_MASKS,
  BGR_MASKS,
  BGR555_MASKS,
  checkHolds,
  ignoreBlankAlpha,
  newCanvas,
  rowOf,
  unpackPixels,
  unpacker,
  type Masks,
} from './packed-pixels';

const FILE_HEADER_BYTES = 14;
const CORE_HEADER_BYTES = 12;
const INFO_HEADER_BYTES = 40;
/** OS/2's second header, in which the codes of bit fields and JPEG mean other things. */
const OS2_HEADER_BYTES = 64;
const MASKS_START = FILE_HEADER_BYTES + INFO_HEADER_BYTES;
const [PLAIN, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS] = [0, 1, 2, 3, 6];
const DEPTHS: Record<number, number[] | undefined> = {
  [PLAIN]: [1, 2, 4, 8, 16, 24, 32],
  [RLE8]: [8],
  [RLE4]: [4],
  [BIT_FIELDS]: [16, 24, 32],
  [ALPHA_BIT_FIELDS]: [16, 32],
};
const [END_OF_ROW, END_OF_IMAGE, JUMP] = [0, 1, 2];

interface Header {
  size: number;
  pixelStart: number;
  width: number;
  height: number;
  fromTop: boolean;
  depth: number;
  compression: number;
}

function readHeader(bytes: Buffer): Header {
  checkHolds(bytes, FILE_HEADER_BYTES + CORE_HEADER_BYTES);
  const [pixelStart, size] = [bytes.readUInt32LE(10), bytes.readUInt32LE(14)];
  checkHolds(bytes, Math.max(pixelStart, FILE_HEADER_BYTES + size));
  if (size !== CORE_HEADER_BYTES && size < 16) throw new Error('its BMP header is damaged');
  const [width, height, depth] =
    size === CORE_HEADER_BYTES
      ? [bytes.readUInt16LE(18), bytes.readUInt16LE(20), bytes.readUInt16LE(24)]
      : [bytes.readInt32LE(18), bytes.readInt32LE(22), bytes.readUInt16LE(28)];
  const compression = size >= 20 ? bytes.readUInt32LE(30) : PLAIN;
  if (!DEPTHS[compression]?.includes(depth) || (size === OS2_HEADER_BYTES && compression > RLE4)) {
    throw new Error(
      `it is a BMP of a kind that is not read (${depth} bits, compression ${compression}). Save it as PNG`,
    );
  }
  return { size, pixelStart, width, height: Math.abs(height), fromTop: height < 0, depth, compression };
}

/** The spare byte of 32 bits is officially unused, but is where most programs keep alpha. */
function readMasks(bytes: Buffer, { size, depth, compression }: Header): Masks {
  if (compression === PLAIN) return depth === 16 ? BGR555_MASKS : depth === 24 ? BGR_MASKS : BGRA_MASKS;
  const hasAlpha = compression === ALPHA_BIT_FIELDS || size >= INFO_HEADER_BYTES + 16;
  checkHolds(bytes, MASKS_START + (hasAlpha ? 16 : 12));
  const mask = (channel: number): number => bytes.readUInt32LE(MASKS_START + 4 * channel);
  return [mask(0), mask(1), mask(2), hasAlpha ? mask(3) : 0];
}

/** Entries that the file lacks are black. */
function readPalette(bytes: Buffer, { size, pixelStart }: Header): Int32Array {
  const entries = bytes.subarray(FILE_HEADER_BYTES + size, pixelStart);
  return unpackPixels(entries, 0, size === CORE_HEADER_BYTES ? 3 : 4, unpacker(BGR_MASKS), new Int32Array(256));
}

/** The index of pixel `x` among those that start at a byte, the first in the highest bits. */
const indexAt = (bytes: Buffer, start: number, x: number, depth: number): number =>
  (bytes[start + ((x * depth) >> 3)] >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);

/** Calls `put` for each pixel that the runs give. */
function walkRuns(bytes: Buffer, header: Header, put?: (x: number, y: number, index: number) => void): void {
  const { width, height, depth } = header;
  // The last row needs no end mark.
  for (let at = header.pixelStart, x = 0, y = 0; y < height && (y < height - 1 || x < width);) {
    const [count, code] = [bytes[at], bytes[at + 1]];
    const isLiteral = count === 0 && code > JUMP;
    const end = at + 2 + (isLiteral ? 2 * Math.ceil((code * depth) / 16) : count === 0 && code === JUMP ? 2 : 0);
    if (end > bytes.length) throw new Error('it is cut short: the file ends before its last row of pixels');
    const length = isLiteral ? code : count;
    for (let i = 0; put && i < length && x + i < width; i++) {
      put(x + i, y, isLiteral ? indexAt(bytes, at + 2, i, depth) : indexAt(bytes, at + 1, i % (8 / depth), depth));
    }
    x += length;
    if (length === 0 && code === END_OF_IMAGE) return;
    if (length === 0) [x, y] = code === END_OF_ROW ? [0, y + 1] : [x + bytes[at + 2], y + bytes[at + 3]];
    at = end;
  }
}

const rowNumber = ({ height, fromTop }: Header, stored: number): number => (fromTop ? stored : height - 1 - stored);

/** Pixels that the runs skip take the palette's first colour. */
function decodeRuns(bytes: Buffer, header: Header): Image {
  const { width, height, pixelStart } = header;
  walkRuns(bytes, header);
  // Jumps could make a file smaller than the longest runs do, but no program writes a texture so.
  const canvas = newCanvas(width, height, bytes, pixelStart + Math.floor((width * height) / 255));
  const palette = readPalette(bytes, header);
  canvas.words.fill(palette[0]);
  walkRuns(bytes, header, (x, y, index) => (canvas.words[rowNumber(header, y) * width + x] = palette[index]));
  return canvas;
}

export function decodeBmp(bytes: Buffer): Image {
  const header = readHeader(bytes);
  const { width, height, depth, pixelStart, compression } = header;
  if (compression === RLE8 || compression === RLE4) return decodeRuns(bytes, header);
  const stride = 4 * Math.ceil((width * depth) / 32);
  // Some programs leave out the padding of the last row.
  const canvas = newCanvas(width, height, bytes, pixelStart + stride * (height - 1) + Math.ceil((width * depth) / 8));
  const unpack = depth > 8 ? unpacker(readMasks(bytes, header)) : null;
  const palette = readPalette(bytes, header);
  for (let y = 0, start = pixelStart; y < height; y++, start += stride) {
    const row = rowOf(canvas, rowNumber(header, y));
    if (unpack) unpackPixels(bytes, start, depth / 8, unpack, row);
    else for (let x = 0; x < width; x++) row[x] = palette[indexAt(bytes, start, x, depth)];
  }
  ignoreBlankAlpha(canvas);
  return canvas;
}
