import type { Image } from '../cache-layout';
import { LIMITS, checkImageSize } from '../limits';

/** Takes a run of RGBA floats. Counting texels row by row from the top, they go at `first`, `first + step`, and so on. */
export type PutRun = (run: Float32Array, first: number, step: number) => void;

/** A vetted file of linear floats. It is decoded a run at a time, so a texture never holds them all. */
export interface FloatSource {
  width: number;
  height: number;
  decode(put: PutRun): void;
}

export function environmentImage(source: FloatSource): Image<Float32Array> {
  const { width, height } = source;
  checkImageSize(width, height, LIMITS.environmentPixels);
  const texels = new Float32Array(width * height * 4);
  source.decode((run, first, step) => {
    if (step === 1) return texels.set(run, first * 4);
    for (let from = 0, to = first * 4; from < run.length; from += 4, to += step * 4) {
      for (let k = 0; k < 4; k++) texels[to + k] = run[from + k];
    }
  });
  return { width, height, texels };
}
