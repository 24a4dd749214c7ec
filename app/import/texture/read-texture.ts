import type { CachedFile } from '../../document/scene';
import { HEADER_BYTES, type Image } from '../cache-layout';
import { readRange } from '../files/file-range';

function finestBytes({ file }: CachedFile, bytesPerTexel: number): Image<Buffer> {
  const header = readRange({ file, start: 0, size: HEADER_BYTES });
  const [width, height] = [header.readUInt32LE(8), header.readUInt32LE(12)];
  return { width, height, texels: readRange({ file, start: HEADER_BYTES, size: width * height * bytesPerTexel }) };
}

/** Of a byte texture in the cache. */
export const finestLevelOf = (texture: CachedFile): Image => finestBytes(texture, 4);

export function environmentTexels(map: CachedFile): Image<Float32Array> {
  const { texels, ...size } = finestBytes(map, 16);
  return { ...size, texels: new Float32Array(texels.buffer) };
}
