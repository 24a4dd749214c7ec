// What the decoders of TGA, BMP, DDS and plain KTX2 share.
import type { Image } from '../cache-layout';
import { cutShort } from '../files/file-range';
import { LIMITS, checkImageSize } from '../limits';

/** The bits of a pixel that hold red, green, blue and alpha. A colour with none is 0, and alpha with none is opaque. */
export type Masks = readonly [number, number, number, number];

export const BGR_MASKS: Masks = [0xff0000, 0xff00, 0xff, 0];
export const BGRA_MASKS: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];
export const BGR555_MASKS: Masks = [0x7c00, 0x3e0, 0x1f, 0];

/** An image with its texels as words, red in the lowest byte. */
export interface Canvas extends Image {
  words: Int32Array;
}

export function checkHolds(bytes: Uint8Array, size: number): void {
  if (size > bytes.length) throw cutShort('its header', size, bytes.length);
}

/** `leastBytes` is the smallest file that can hold such an image. */
export function newCanvas(width: number, height: number, bytes: Uint8Array, leastBytes: number): Canvas {
  checkImageSize(width, height, LIMITS.texturePixels);
  checkHolds(bytes, leastBytes);
  const words = new Int32Array(width * height);
  return { width, height, words, texels: new Uint8Array(words.buffer) };
}

export const rowOf = ({ width, words }: Canvas, y: number): Int32Array => words.subarray(y * width, (y + 1) * width);

/** A little-endian integer of 1 to 4 bytes. */
export function pixelAt(bytes: Uint8Array, at: number, size: number): number {
  let pixel = bytes[at];
  for (let i = 1; i < size; i++) pixel |= bytes[at + i] << (8 * i);
  return pixel;
}

/** A field's highest 16 bits at most, and a table from them to the nearest byte. */
function field(mask: number, absent: number): { shift: number; largest: number; table: Uint8Array } {
  if (mask === 0) return { shift: 0, largest: 0, table: Uint8Array.of(absent) };
  const shift = Math.max(31 - Math.clz32(mask & -mask), 16 - Math.clz32(mask));
  const largest = mask >>> shift;
  return { shift, largest, table: new Uint8Array(largest + 1).map((_, value) => Math.round((255 * value) / largest)) };
}

/** From a pixel to a texel's word. */
export function unpacker(masks: Masks): (pixel: number) => number {
  const [red, green, blue, alpha] = masks.map((mask, channel) => field(mask, channel === 3 ? 255 : 0));
  return (pixel) =>
    red.table[(pixel >>> red.shift) & red.largest] |
    (green.table[(pixel >>> green.shift) & green.largest] << 8) |
    (blue.table[(pixel >>> blue.shift) & blue.largest] << 16) |
    (alpha.table[(pixel >>> alpha.shift) & alpha.largest] << 24);
}

/** Fills `words` from pixels of `size` bytes each. */
export function unpackPixels(
  bytes: Uint8Array,
  start: number,
  size: number,
  unpack: (pixel: number) => number,
  words: Int32Array,
): Int32Array {
  for (let i = 0, at = start; i < words.length; i++, at += size) words[i] = unpack(pixelAt(bytes, at, size));
  return words;
}

/** Many programs leave zeros where alpha could be, and no one means a texture that is clear all over. */
export function ignoreBlankAlpha({ words }: Canvas): void {
  for (let i = 0; i < words.length; i++) if (words[i] >> 24 !== 0) return;
  for (let i = 0; i < words.length; i++) words[i] |= 0xff000000;
}
