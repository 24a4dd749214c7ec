import type { Image } from '../cache-layout';
import { loadSharp } from '../decoders';
import { reasonOf } from '../import-error';
import { LIMITS, checkImageSize } from '../limits';

const KTX2_MAGIC = Buffer.from('«KTX 20»', 'latin1');
/** Not SVG, which could name other files. */
const RASTER_FORMATS = ['png', 'jpeg', 'webp', 'heif', 'tiff', 'gif'];

function unreadable(cause: unknown): never {
  throw new Error(`it is damaged, or in no format that is read (${reasonOf(cause).split('\n')[0]})`, { cause });
}

/** Decodes by content, whatever the name says. As glTF demands, colour profiles and orientation tags are ignored. */
export async function decodeImage(bytes: Uint8Array): Promise<Image> {
  if (KTX2_MAGIC.equals(bytes.subarray(0, KTX2_MAGIC.length))) return (await import('./decode-ktx2')).decodeKtx2(bytes);
  const image = loadSharp()(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const { format, width, height } = await image.metadata().catch(unreadable);
  if (!RASTER_FORMATS.includes(format)) throw new Error(`${format} images are not read`);
  checkImageSize(width, height, LIMITS.texturePixels);
  const texels = await image.toColourspace('srgb').ensureAlpha().raw({ depth: 'uchar' }).toBuffer().catch(unreadable);
  return { width, height, texels };
}
