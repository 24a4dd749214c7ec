import type { Image } from '../cache-layout';
import type { FloatSource } from '../environment/float-source';
import { greyOf } from '../../document/color';
import { CURVES, LINEAR_STEPS, type ColorSpace } from './color-curve';

export interface DecodedImage extends Image {
  /** Each texel's grey in 16 bits, if it was asked for and the file has more than 8. */
  greys?: Uint16Array;
}

export interface Quantizing {
  /** What linear floats are encoded to. Integers are taken to be in it already. */
  colorSpace: ColorSpace;
  /** Slopes taken from 8-bit heights show terraces. */
  keepGreys: boolean;
}

/** NaN becomes 0. */
const toSteps = (value: number): number =>
  value > 0 ? (value < 1 ? (value * LINEAR_STEPS + 0.5) | 0 : LINEAR_STEPS) : 0;

/** Clamps to 0 and 1, and takes the nearest byte. */
export function toBytes(source: FloatSource, { colorSpace, keepGreys }: Quantizing): DecodedImage {
  const { width, height } = source;
  const texels = new Uint8Array(width * height * 4);
  const greys = keepGreys ? new Uint16Array(width * height) : undefined;
  const [color, alpha] = [CURVES[colorSpace].encode, CURVES.linear.encode];
  source.decode((run, first, step) => {
    for (let from = 0, texel = first; from < run.length; from += 4, texel += step) {
      const red = toSteps(run[from]);
      const green = toSteps(run[from + 1]);
      const blue = toSteps(run[from + 2]);
      texels[4 * texel] = color[red];
      texels[4 * texel + 1] = color[green];
      texels[4 * texel + 2] = color[blue];
      texels[4 * texel + 3] = alpha[toSteps(run[from + 3])];
      if (greys) greys[texel] = greyOf(red, green, blue) + 0.5;
    }
  });
  return { width, height, texels, greys };
}

/** For a source whose colours are multiplied by their alpha. */
export function unpremultiplied(source: FloatSource): FloatSource {
  return {
    ...source,
    decode: (put) =>
      source.decode((run, first, step) => {
        for (let at = 0; at < run.length; at += 4) {
          const alpha = run[at + 3];
          if (alpha > 0 && alpha < 1) for (let k = 0; k < 3; k++) run[at + k] /= alpha;
        }
        put(run, first, step);
      }),
  };
}
