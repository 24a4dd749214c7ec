import type { Image } from '../cache-layout';

/** Along each side. */
const MOST_SAMPLES = 512;
/** The correlation that counts as an answer. Maps of real relief reach several times this. */
const LEAST_AGREEMENT = 0.12;

/**
 * Whether a normal map's green points down the image, as DirectX has it. Undefined if the map does not tell.
 * The normals of a surface are the slopes of a height, whose two mixed derivatives are equal. So red changes down the
 * image as green changes across it, with a sign that gives the convention away.
 */
export function isGreenDown({ width, height, texels }: Image): boolean | undefined {
  let [together, reds, greens] = [0, 0, 0];
  const at = (x: number, y: number, channel: number) => texels[4 * (y * width + x) + channel];
  for (let y = 1; y < height - 1; y += Math.floor(height / MOST_SAMPLES) | 1) {
    for (let x = 1; x < width - 1; x += Math.floor(width / MOST_SAMPLES) | 1) {
      // Bounded, so that the seams between a bake's islands do not outvote the rest.
      const red = Math.tanh((at(x, y + 1, 0) - at(x, y - 1, 0)) / 16);
      const green = Math.tanh((at(x + 1, y, 1) - at(x - 1, y, 1)) / 16);
      together += red * green;
      reds += red * red;
      greens += green * green;
    }
  }
  const agreement = together / Math.sqrt(reds * greens);
  return Math.abs(agreement) >= LEAST_AGREEMENT ? agreement > 0 : undefined;
}
