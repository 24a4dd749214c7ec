import type { TextureSlot } from '../../document/material';
import { linearToSrgb, srgbToLinear } from '../../document/color';

export type ColorSpace = TextureSlot['colorSpace'];

/** Linear values are counted in this many steps: enough that each lands within 0.03 of its exact sRGB byte. */
export const LINEAR_STEPS = 65_535;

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
