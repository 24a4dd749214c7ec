import type { Image } from '../cache-layout';

/** Far above the sun in any unit, and far enough under the largest float for sums over a map. */
const BRIGHTEST = 1e20;

/** The finite values among the eight neighbours, in the same channel. The map wraps from side to side. */
function finiteNeighbors({ width, height, texels }: Image<Float32Array>, index: number): number[] {
  const x = (index >> 2) % width;
  const y = Math.floor((index >> 2) / width);
  const rows = [y - 1, y, y + 1].filter((row) => row >= 0 && row < height);
  const columns = [x + width - 1, x, x + 1].map((column) => column % width);
  return rows
    .flatMap((row) => columns.map((column) => texels[(row * width + column) * 4 + (index & 3)]))
    .filter(Number.isFinite);
}

/**
 * Makes every value finite and not negative, in place, and returns how many were not finite. Infinity is a sun that
 * overflowed, so it takes its brightest neighbour; NaN takes their mean. Negative values are the ordinary ringing of
 * lossy compression and resampling, and become zero.
 */
export function repairRadiance(image: Image<Float32Array>): number {
  const { texels } = image;
  let repaired = 0;
  for (let index = 0; index < texels.length; index++) {
    let value = (index & 3) === 3 ? 1 : texels[index];
    if (!Number.isFinite(value)) {
      const around = finiteNeighbors(image, index);
      value = value === Infinity ? Math.max(0, ...around) : around.reduce((sum, v) => sum + v / around.length, 0);
      repaired++;
    }
    texels[index] = Math.min(Math.max(value, 0), BRIGHTEST);
  }
  return repaired;
}
