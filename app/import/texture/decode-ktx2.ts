// KTX 2.0, in Basis Universal or in plain bytes.
import { inflateSync } from 'node:zlib';
import type { Image } from '../cache-layout';
import { LIMITS, checkImageSize } from '../limits';
import { BGRA_MASKS, BGR_MASKS, checkHolds, newCanvas, unpackPixels, unpacker, type Masks } from './packed-pixels';

/** Up to the end of the first entry in the index of levels, which is the finest. */
const HEADER_BYTES = 104;
const BASIS_FORMAT = 0;
const [STORED, ZSTD, ZLIB] = [0, 2, 3];
/** A zstd block of 128 KiB takes at least 4 bytes, and zlib does worse. */
const BEST_RATIO = 32_768;
const DAMAGED = 'its KTX2 data is damaged';

/** By VkFormat, in its UNORM and SRGB forms. One channel is shown as grey. */
const PLAIN_FORMATS: { codes: number[]; pixelBytes: number; masks: Masks }[] = [
  { codes: [9, 15], pixelBytes: 1, masks: [0xff, 0xff, 0xff, 0] },
  { codes: [16, 22], pixelBytes: 2, masks: [0xff, 0xff00, 0, 0] },
  { codes: [23, 29], pixelBytes: 3, masks: [0xff, 0xff00, 0xff0000, 0] },
  { codes: [30, 36], pixelBytes: 3, masks: BGR_MASKS },
  { codes: [37, 43], pixelBytes: 4, masks: [0xff, 0xff00, 0xff0000, 0xff000000] },
  { codes: [44, 50], pixelBytes: 4, masks: BGRA_MASKS },
];

async function unpack(packed: Buffer, scheme: number, size: number): Promise<Uint8Array> {
  if (scheme === ZLIB) return inflateSync(packed, { maxOutputLength: size });
  if (scheme !== ZSTD) return packed;
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  return decoder.decode(packed, size);
}

/** The finest level of the first face or layer. */
export async function decodeKtx2(bytes: Buffer): Promise<Image> {
  checkHolds(bytes, HEADER_BYTES);
  const [code, width, rows, scheme] = [12, 20, 24, 44].map((at) => bytes.readUInt32LE(at));
  const [start, length, size] = [80, 88, 96].map((at) => Number(bytes.readBigUInt64LE(at)));
  const height = Math.max(rows, 1);
  checkImageSize(width, height, LIMITS.texturePixels);
  checkHolds(bytes, start + length);
  if (code === BASIS_FORMAT) return (await import('./transcode-basis')).transcodeBasis(bytes);
  const format = PLAIN_FORMATS.find(({ codes }) => codes.includes(code));
  if (!format) {
    throw new Error(`it is a KTX2 image in VkFormat ${code}, which is not read. Save it as UASTC, ETC1S or 8-bit RGBA`);
  }
  const needed = width * height * format.pixelBytes;
  const most = Math.min(length * (scheme === STORED ? 1 : BEST_RATIO), LIMITS.bufferBytes);
  if (![STORED, ZSTD, ZLIB].includes(scheme) || size < needed || size > most) throw new Error(DAMAGED);
  const pixels = await unpack(bytes.subarray(start, start + length), scheme, size).catch((cause: unknown) => {
    throw new Error(DAMAGED, { cause });
  });
  if (pixels.length < needed) throw new Error(DAMAGED);
  const canvas = newCanvas(width, height, pixels, needed);
  unpackPixels(pixels, 0, format.pixelBytes, unpacker(format.masks), canvas.words);
  return canvas;
}
