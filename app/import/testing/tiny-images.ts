// Writes small images with no library, so that a test can also write them wrongly.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DecodeOptions } from '../texture/decode-with-sharp';
import { decodeImage } from '../texture/decode-image';
import type { DecodedImage } from '../texture/to-bytes';
import { scratchFolder } from './tiny-files';

type Bytes = Uint8Array | number[] | string;

export const joined = (...pieces: Bytes[]): Buffer =>
  Buffer.concat(pieces.map((piece) => (typeof piece === 'string' ? Buffer.from(piece, 'latin1') : Buffer.from(piece))));
export const shorts = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer);
export const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
export const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);

export function decode(bytes: Uint8Array, options: Partial<DecodeOptions> = {}): Promise<DecodedImage> {
  const scratchFile = (): string => join(scratchFolder().folder, 'scratch');
  return decodeImage(bytes, { colorSpace: 'srgb', keepGreys: false, scratchFile, ...options });
}

export const exrFixture = (name: string): Buffer =>
  readFileSync(new URL(`../environment/fixtures/${name}.exr`, import.meta.url));

export const radiance = (size: string, pixels: Bytes, variables = 'FORMAT=32-bit_rle_rgbe'): Buffer =>
  joined(`#?RADIANCE\n${variables}\n\n${size}\n`, pixels);

/** One pixel. Each part gives its channels' floats by name. */
export function exr(parts: Record<string, number>[], { compression = 0, width = 1, flags = 0 } = {}): Buffer {
  const several = parts.length > 1;
  const attribute = (name: string, value: Buffer): Buffer => joined(`${name}\0type\0`, words(value.length), value);
  const headers = parts.map((part) =>
    joined(
      attribute('channels', joined(...Object.keys(part).map((name) => joined(name, [0], words(2, 0, 1, 1))), [0])),
      attribute('compression', Buffer.of(compression)),
      attribute('dataWindow', words(0, 0, width - 1, 0)),
      attribute('chunkCount', words(1)),
      [0],
    ),
  );
  const head = joined('v/1\x01', words(2 | flags | (several ? 0x1000 : 0)), ...headers, several ? [0] : []);
  const chunks = parts.map((part, index) => {
    const values = floats(...Object.values(part));
    return joined(several ? words(index) : [], words(0, values.length), values);
  });
  const offsets = chunks.map((_, index) => head.length + 8 * parts.length + joined(...chunks.slice(0, index)).length);
  return joined(head, ...offsets.map((offset) => words(offset, 0)), ...chunks);
}

export function tga(
  { type = 2, depth = 24, width = 2, height = 2, descriptor = 32, map = [0, 0, 0] },
  ...data: Bytes[]
): Buffer {
  const [first, length, mapDepth] = map;
  const size = shorts(0, 0, width, height);
  return joined([2, length ? 1 : 0, type], shorts(first, length), [mapDepth], size, [depth, descriptor], 'id', ...data);
}

/** `extra` follows the first 40 bytes of the header, or OS/2's 12: masks, or a palette. */
export function bmp(
  { size = 40, depth = 24, width = 2, height = 2, compression = 0, extra = joined() },
  pixels: Bytes,
): Buffer {
  const info =
    size === 12
      ? joined(words(size), shorts(width, height, 1, depth))
      : joined(words(size, width, height), shorts(1, depth), words(compression, 0, 0, 0, 0, 0));
  const header = joined(info, extra, Buffer.alloc(Math.max(size - info.length - extra.length, 0)));
  return joined('BM', words(0, 0, 14 + header.length), header, pixels);
}

/** 2 x 2 texels of one block. */
export const dds = (code: string, block: Bytes, size = 2): Buffer =>
  joined('DDS ', words(124, 0, size, size), Buffer.alloc(56), words(32, 4), code, Buffer.alloc(40), block);

/** One row of two texels, in a plain format. */
export function ktx2(format: number, scheme: number, data: Bytes, size = data.length): Buffer {
  const header = words(format, 1, 2, 1, 0, 0, 1, 1, scheme, 0, 0, 0, 0, 0, 0, 0, 0);
  return joined('«KTX 20»\r\n\x1a\n', header, words(104, 0, data.length, 0, size, 0), data);
}

/** One uncompressed row. `format` is 1 for integers, 2 for signed ones and 3 for floats; `alpha` is 1 if associated. */
export function tiff({ channels = 1, bits = 16, format = 1, alpha = 0 }, data: Buffer): Buffer {
  const width = (data.length * 8) / bits / channels;
  const tags = Object.entries({
    256: width,
    257: 1,
    258: bits,
    262: channels < 3 ? 1 : 2,
    273: 8,
    277: channels,
    279: data.length,
    ...(alpha ? { 338: alpha } : {}),
    339: format,
  }).map(([tag, value]) => joined(shorts(+tag, 3), words(1, value)));
  return joined('II*\0', words(8 + data.length), data, shorts(tags.length), ...tags, words(0));
}
