import { srgbToLinear } from '../../document/color';

/** Every byte value falls on a step, and between steps a straight line is right to a float's precision. */
const STEPS = 255 * 16;
const LINEAR = Float64Array.from({ length: STEPS + 2 }, (_, step) => srgbToLinear(step / STEPS));

/** The linear value of an sRGB one, which is clamped to 0 to 1. What is not a number counts as 1. */
export function linearOf(srgb: number): number {
  const position = srgb < 1 ? Math.max(srgb, 0) * STEPS : STEPS;
  const step = Math.floor(position);
  return LINEAR[step] + (position - step) * (LINEAR[step + 1] - LINEAR[step]);
}

/**
 * Turns sRGB colours, four numbers each, into opaque linear ones in place. Files do not say what stands for white,
 * so it is the first of 1, 255 and 65,535 that fits, and at least `leastWhite`.
 */
export function linearizeColors(colors: Float32Array, leastWhite = 1): Float32Array {
  let largest = leastWhite;
  for (let i = 0; i < colors.length; i++) if (i % 4 < 3 && colors[i] > largest) largest = colors[i];
  const white = largest < 2 ? 1 : largest < 256 ? 255 : 65_535;
  for (let i = 0; i < colors.length; i++) colors[i] = i % 4 < 3 ? linearOf(colors[i] / white) : 1;
  return colors;
}

/** Scanners save the same colours in a texture and in the vertices. Their product is too dark, so a texture wins. */
export const COLORS_UNDER_TEXTURE = 'its vertex colours are not used where it has a texture';
