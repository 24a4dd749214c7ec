import type { TextureSlot } from '../../document/material';
import type { Image } from '../cache-layout';

export interface MipFilter {
  colorSpace: TextureSlot['colorSpace'];
  /** Alpha cuts the surface away, so the colour under a clear texel must not bleed into its neighbours. */
  alphaIsCoverage: boolean;
}

const BYTE_VALUES = Array.from({ length: 256 }, (_, byte) => byte / 255);
/** Fine enough that every sRGB byte survives the way there and back. */
const ENCODE_STEPS = 16_383;
const STEP_VALUES = Array.from({ length: ENCODE_STEPS + 1 }, (_, step) => step / ENCODE_STEPS);

const srgbToLinear = (v: number): number => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
const linearToSrgb = (v: number): number => (v <= 0.0031308 ? v * 12.92 : 1.055 * v ** (1 / 2.4) - 0.055);

const TABLES = {
  linear: {
    decode: Float32Array.from(BYTE_VALUES),
    encode: Uint8Array.from(STEP_VALUES, (value) => Math.round(255 * value)),
  },
  srgb: {
    decode: Float32Array.from(BYTE_VALUES, srgbToLinear),
    encode: Uint8Array.from(STEP_VALUES, (value) => Math.round(255 * linearToSrgb(value))),
  },
};

/** Keeps a colour where a whole neighbourhood is clear. */
const CLEAR_WEIGHT = 0.01;

/** A box filter along one axis: output `i` reads `taps` inputs from `2 i`. An odd size needs three, to lose none. */
function boxFilter(size: number): { size: number; taps: number; weights: Float32Array } {
  if (size === 1) return { size, taps: 1, weights: Float32Array.of(1) };
  const half = size >> 1;
  if (size % 2 === 0) return { size: half, taps: 2, weights: new Float32Array(size).fill(0.5) };
  const weights = Array.from({ length: half }, (_, i) => [half - i, half, i + 1]).flat();
  return { size: half, taps: 3, weights: Float32Array.from(weights, (weight) => weight / size) };
}

function halve({ width, height, texels }: Image, { colorSpace, alphaIsCoverage }: MipFilter): Image {
  const { decode, encode } = TABLES[colorSpace];
  const across = boxFilter(width);
  const down = boxFilter(height);
  const result = new Uint8Array(across.size * down.size * 4);
  let next = 0;
  for (let y = 0; y < down.size; y++) {
    for (let x = 0; x < across.size; x++) {
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let total = 0;
      for (let j = 0; j < down.taps; j++) {
        for (let i = 0; i < across.taps; i++) {
          const at = ((2 * y + j) * width + 2 * x + i) * 4;
          const area = down.weights[y * down.taps + j] * across.weights[x * across.taps + i];
          const weight = alphaIsCoverage ? area * (texels[at + 3] + CLEAR_WEIGHT) : area;
          red += weight * decode[texels[at]];
          green += weight * decode[texels[at + 1]];
          blue += weight * decode[texels[at + 2]];
          alpha += area * texels[at + 3];
          total += weight;
        }
      }
      const toStep = ENCODE_STEPS / total;
      result[next++] = encode[(red * toStep + 0.5) | 0];
      result[next++] = encode[(green * toStep + 0.5) | 0];
      result[next++] = encode[(blue * toStep + 0.5) | 0];
      result[next++] = alpha + 0.5;
    }
  }
  return { width: across.size, height: down.size, texels: result };
}

/** The image and its halvings down to one texel, averaged in linear light. */
export function mipLevels(image: Image, filter: MipFilter): Image[] {
  const levels = [image];
  for (let level = image; level.width > 1 || level.height > 1; levels.push(level)) level = halve(level, filter);
  return levels;
}
