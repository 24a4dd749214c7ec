// For formats that do not say what an image holds. Both work in place.
import type { Image } from '../cache-layout';
import { greyOf } from '../../document/color';
import { LINEAR_STEPS } from './color-curve';
import type { DecodedImage } from './to-bytes';

/**
 * How far white lies above black, as a share of the image's longer side. So the look does not depend on resolution,
 * and on a 1K map a step of a tenth from one texel to the next is a slope of 45 degrees.
 */
const BUMP_DEPTH = 0.01;
/** Along each side. */
const MOST_SAMPLES = 256;
/** Channels that differ by no more are grey, with a tint from compression. */
const GREY_SPREAD = 12;

/** Alpha stays if any texel is less than opaque, and else becomes the grey value. */
export function toOpacity({ texels }: Image): void {
  for (let at = 3; at < texels.length; at += 4) if (texels[at] !== 255) return;
  for (let at = 0; at < texels.length; at += 4)
    texels[at + 3] = greyOf(texels[at], texels[at + 1], texels[at + 2]) + 0.5;
}

/**
 * The colours of a normal map are vectors of about unit length that point out of the surface, and lean no way on the
 * whole. Grey texels have no say: they are heights, or the background between a baked map's islands.
 */
export function isNormalMap({ width, height, texels }: Image): boolean {
  let [sampled, colored, normals, sumX, sumY] = [0, 0, 0, 0, 0];
  // Odd steps, so as not to keep time with a pattern of tiles.
  for (let row = 0; row < height; row += Math.floor(height / MOST_SAMPLES) | 1) {
    for (let column = 0; column < width; column += Math.floor(width / MOST_SAMPLES) | 1, sampled++) {
      const at = (row * width + column) * 4;
      const [red, green, blue] = [texels[at], texels[at + 1], texels[at + 2]];
      if (Math.max(red, green, blue) - Math.min(red, green, blue) <= GREY_SPREAD) continue;
      colored++;
      const [x, y, z] = [red / 127.5 - 1, green / 127.5 - 1, blue / 127.5 - 1];
      // Some programs leave blue at 255 and so make long vectors, and filtering makes short ones.
      if (z < -0.05 || Math.hypot(x, y, z) < 0.7) continue;
      normals++;
      sumX += x;
      sumY += y;
    }
  }
  return colored > 0.02 * sampled && normals > 0.8 * colored && Math.hypot(sumX, sumY) < 0.35 * normals;
}

/** One row of heights from 0 to 1, with a texel from the far side at each end. */
function heightRow({ width, texels, greys }: DecodedImage, y: number): Float32Array {
  const row = new Float32Array(width + 2);
  for (let x = 1, at = y * width; x <= width; x++, at++) {
    row[x] = greys ? greys[at] / LINEAR_STEPS : greyOf(texels[4 * at], texels[4 * at + 1], texels[4 * at + 2]) / 255;
  }
  row[0] = row[width];
  row[width + 1] = row[1];
  return row;
}

/** By Sobel's filter, which evens out the steps of 8-bit heights. Green points up the image, as in glTF. */
function writeNormals(
  above: Float32Array,
  row: Float32Array,
  below: Float32Array,
  depth: number,
  out: Uint8Array,
): void {
  for (let x = 0, at = 0; at < out.length; x++, at += 4) {
    const left = above[x] + 2 * row[x] + below[x];
    const right = above[x + 2] + 2 * row[x + 2] + below[x + 2];
    const top = above[x] + 2 * above[x + 1] + above[x + 2];
    const bottom = below[x] + 2 * below[x + 1] + below[x + 2];
    const toRight = ((left - right) * depth) / 8;
    const toTop = ((bottom - top) * depth) / 8;
    const scale = 127.5 / Math.sqrt(toRight * toRight + toTop * toTop + 1);
    out[at] = 128 + toRight * scale;
    out[at + 1] = 128 + toTop * scale;
    out[at + 2] = 128 + scale;
    out[at + 3] = 255;
  }
}

/** A height map becomes a normal map that wraps at its edges, and a normal map stays. */
export function toNormalMap(image: DecodedImage): void {
  if (isNormalMap(image)) return;
  const { width, height, texels } = image;
  const depth = BUMP_DEPTH * Math.max(width, height);
  const first = heightRow(image, 0);
  let [above, row] = [heightRow(image, height - 1), first];
  for (let y = 0; y < height; y++) {
    const below = y + 1 < height ? heightRow(image, y + 1) : first;
    writeNormals(above, row, below, depth, texels.subarray(y * width * 4, (y + 1) * width * 4));
    [above, row] = [row, below];
  }
}
