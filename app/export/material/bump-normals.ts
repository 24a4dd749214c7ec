import type { TextureSlot } from '../../document/material';
import type { Image } from '../../import/cache-layout';
import { feedOf, samplerOf, type ImageReader } from './channels';
import { determinantOf } from './mapping';

export interface Relief {
  bump: TextureSlot;
  bumpScale: number;
  /** It lies as the bump map does. */
  normal?: TextureSlot;
  normalScale: number;
}

/** One normal map that tilts as `MaterialReader::bumpedNormal` does, for programs that know no height maps. */
export function reliefToNormals({ bump, bumpScale, normal, normalScale }: Relief, read: ImageReader): Image {
  const heights = read(bump.texture);
  const base = normal ? read(normal.texture) : heights;
  const [width, height] = [Math.max(heights.width, base.width), Math.max(heights.height, base.height)];
  const heightAt = samplerOf(feedOf(bump, bump.channel, { invert: bump.invert, nearest: false }), heights);
  const [redAt, greenAt, blueAt] = [0, 1, 2].map((channel) => {
    if (!normal) return () => (channel === 2 ? 1 : 0.5);
    return samplerOf(feedOf(normal, channel, { invert: channel === 1 && normal.invert }), base);
  });
  const [stepU, stepV] = [0.5 / heights.width, 0.5 / heights.height];
  // Slopes are along the mesh's UVs, as its tangents are.
  const depth = bumpScale / (Math.sqrt(Math.abs(determinantOf(bump.transform))) || 1);
  const [a, b, , d, e] = bump.transform.map((value) => value * depth);

  const texels = new Uint8Array(width * height * 4).fill(255);
  for (let row = 0, at = 0; row < height; row++) {
    const v = (row + 0.5) / height;
    for (let column = 0; column < width; column++, at += 4) {
      const u = (column + 0.5) / width;
      const alongU = (heightAt(u + stepU, v) - heightAt(u - stepU, v)) * heights.width;
      const alongV = (heightAt(u, v + stepV) - heightAt(u, v - stepV)) * heights.height;
      const z = 2 * blueAt(u, v) - 1;
      const x = (2 * redAt(u, v) - 1) * normalScale - z * (a * alongU + d * alongV);
      const y = (2 * greenAt(u, v) - 1) * normalScale + z * (b * alongU + e * alongV);
      const toByte = 127.5 / (Math.sqrt(x * x + y * y + z * z) || 1);
      texels[at] = 128 + x * toByte;
      texels[at + 1] = 128 + y * toByte;
      texels[at + 2] = 128 + z * toByte;
    }
  }
  return { width, height, texels };
}
