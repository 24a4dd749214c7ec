import { counted } from '../../document/counted';
import type { CachedFile } from '../../document/scene';
import { textureFile, type Image } from '../cache-layout';
import { readRange } from '../files/file-range';
import type { ImportContext, OpenFile } from '../import-context';
import { contentId } from '../scene-cache';
import { decodeRadiance } from './decode-radiance';
import { repairRadiance } from './repair-radiance';

const EXR_MAGIC = Buffer.of(0x76, 0x2f, 0x31, 0x01);
const RADIANCE_MAGIC = Buffer.from('#?');

async function decode(bytes: Buffer): Promise<Image<Float32Array>> {
  if (EXR_MAGIC.equals(bytes.subarray(0, 4))) return (await import('./decode-exr')).decodeExr(bytes);
  if (RADIANCE_MAGIC.equals(bytes.subarray(0, 2))) return decodeRadiance(bytes);
  throw new Error('it is neither a Radiance HDR nor an OpenEXR image');
}

export async function readEnvironment(
  file: OpenFile,
  context: Pick<ImportContext, 'cache' | 'progress'> & { warn: (text: string) => void },
): Promise<CachedFile> {
  context.progress('Decoding', 0.1);
  const image = await decode(readRange(file.range));
  const repaired = repairRadiance(image);
  if (repaired > 0)
    context.warn(`Repaired ${counted(repaired, 'value')} in the environment: not a number, or infinite.`);
  if (Math.abs(image.width - 2 * image.height) > 1) {
    context.warn(
      `The environment is ${image.width} x ${image.height}; an equirectangular map is twice as wide as high.`,
    );
  }
  context.progress('Storing', 0.8);
  const pieces = textureFile([image]);
  return context.cache.store('texture', contentId(pieces), () => pieces);
}
