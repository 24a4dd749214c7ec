// PNG, JPEG, WebP, AVIF, GIF and TIFF.
import type { Metadata, Sharp } from 'sharp';
import { loadSharp } from '../decoders';
import { ImporterFault, reasonOf } from '../import-error';
import { BEST_DEFLATE_RATIO, LIMITS, checkImageSize } from '../limits';
import { toBytes, type DecodedImage, type Quantizing } from './to-bytes';
import { openVipsFile, readAsFloats, readAsTexels } from './vips-file';

export interface DecodeOptions extends Quantizing {
  /** Names a new file, which the caller removes. */
  scratchFile: () => string;
}

/**
 * Larger images go through a file. A result in memory stays on sharp's heap until the garbage collector happens by;
 * that heap never shrinks, and ends at 2 GiB.
 */
const MOST_PIXELS_IN_MEMORY = 1024 * 1024;
const DISK_FAULT = /no space left|quota|write error|write failed|unable to (open for )?write/i;

function unreadable(cause: unknown): never {
  const reason = reasonOf(cause);
  if (DISK_FAULT.test(reason)) {
    throw new ImporterFault(`the scene cache cannot be written (${reason.split('\n')[0]})`, { cause });
  }
  throw new Error(`it is damaged, or of a kind that is not read (${reason.split('\n')[0]})`, { cause });
}

/** The smallest sound file with such a header. The other formats can hold a flat image of any size in a few bytes. */
function leastBytes({ format, width, height, bitsPerSample = 1 }: Metadata): number {
  if (format === 'png') return (width * height * bitsPerSample) / 8 / BEST_DEFLATE_RATIO;
  // One bit for each 8 x 8 pixels.
  return format === 'jpeg' ? (width * height) / 64 / 8 : 0;
}

/** Keeps all the bits: sharp's own way down to 8 truncates, and takes floats for sRGB colours. */
function atFullDepth(image: Sharp, { depth, space, hasAlpha }: Metadata): Sharp {
  if (depth === 'uchar') return image.toColourspace('srgb').ensureAlpha();
  if (depth === 'ushort') return image.toColourspace(space === 'grey16' ? 'grey16' : 'rgb16');
  // libvips divides 32-bit integers by an associated alpha as if they were bytes.
  if (depth !== 'float' && depth !== 'double' && (depth !== 'uint' || hasAlpha)) {
    throw new Error('its samples are signed, or 32-bit integers with alpha, and those are not read. Save it as PNG');
  }
  // libvips labels grey halves as 16-bit, and sharp then casts them to integers.
  if (space === 'grey16') return image.linear(65_535, 0.5).toColourspace(space);
  return image.pipelineColourspace(space).toColourspace(space);
}

export async function decodeWithSharp(bytes: Buffer, options: DecodeOptions): Promise<DecodedImage> {
  const image = loadSharp()(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const metadata = await image.metadata().catch(unreadable);
  const { width, height, depth, channels } = metadata;
  checkImageSize(width, height, LIMITS.texturePixels);
  if (bytes.length < leastBytes(metadata))
    throw new Error('it is damaged: its header promises more pixels than it holds');
  const samples = atFullDepth(image, metadata);
  if (depth === 'uchar' && channels <= 4 && width * height <= MOST_PIXELS_IN_MEMORY) {
    return { width, height, texels: (await samples.raw().toUint8Array().catch(unreadable)).data };
  }
  const file = `${options.scratchFile()}.v`;
  await samples.toFile(file).catch(unreadable);
  const decoded = openVipsFile(file);
  const isLinear = depth === 'float' || depth === 'double';
  return (
    readAsTexels(decoded) ?? toBytes(readAsFloats(decoded), isLinear ? options : { ...options, colorSpace: 'linear' })
  );
}
