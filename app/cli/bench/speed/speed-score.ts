// One method for both renderers.
import { mean, meanColor, seedVariance } from '../image-error';
import type { Render } from '../timed-film';

export interface RenderOrder {
  samples: number;
  seed: number;
}

export interface SpeedScore {
  samplesPerSecond: number;
  /** The mean of linear red, green and blue. */
  brightness: number;
  /** The variance between two seeds, times their samples, over the square of the brightness. */
  noise: number;
}

const LONG_OVER_SHORT = 5;

/** A warm-up, which loads the kernels; two short renders; and a long one. */
export function rendersFor(samples: number): RenderOrder[] {
  return [1, samples, samples, LONG_OVER_SHORT * samples].map((count, seed) => ({ samples: count, seed }));
}

/** From the results of `rendersFor`. The rate is of the long render's extra samples, so set-up does not count. */
export function scoreOf([, first, second, long]: Render[]): SpeedScore {
  const seconds = long.seconds - mean([first.seconds, second.seconds]);
  if (seconds <= 0) throw new Error('The renders are too quick to time: raise --spp');
  const brightness = meanColor(long.film);
  if (brightness === 0) throw new Error('No light reaches the camera');
  return {
    samplesPerSecond: (long.samples - first.samples) / seconds,
    brightness,
    noise: (seedVariance([first.film, second.film]) * first.samples) / brightness ** 2,
  };
}
