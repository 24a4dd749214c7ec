import type { TextureSlot } from '../../document/material';

export type ColorSpace = TextureSlot['colorSpace'];

/** Linear values are counted in this many steps: enough that each lands within 0.03 of its exact sRGB byte. */
export const LINEAR_STEPS = 65_535;

const srgbToLinear = (v: number): number => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
const linearToSrgb = (v: number): number => (v <= 0.0031308 ? v * 12.92 : 1.055 * v ** (1 / 2.4) - 0.055);

/** Tables from a byte to linear steps, and back. */
export interface Curve {
  decode: Uint16Array;
  encode: Uint8Array;
}

function curve(toLinear: (v: number) => number, fromLinear: (v: number) => number): Curve {
  return {
    decode: new Uint16Array(256).map((_, byte) => Math.round(LINEAR_STEPS * toLinear(byte / 255))),
    encode: new Uint8Array(LINEAR_STEPS + 1).map((_, step) => Math.round(255 * fromLinear(step / LINEAR_STEPS))),
  };
}

const same = (v: number): number => v;

export const CURVES: Record<ColorSpace, Curve> = { linear: curve(same, same), srgb: curve(srgbToLinear, linearToSrgb) };

/** With the weights of Rec. 709, in whatever unit the three are. */
export const greyOf = (red: number, green: number, blue: number): number =>
  0.2126 * red + 0.7152 * green + 0.0722 * blue;
