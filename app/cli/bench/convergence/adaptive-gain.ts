// The time that adaptive sampling takes, over the time that uniform sampling needs to leave as little noise.
import { basename } from 'node:path';
import { blockNoise, mean } from '../image-error';
import { TimedFilm, type Bench } from '../timed-film';
import { filmView, type LongRender, type WindowShot } from '../window-shot';

export interface AdaptiveRow {
  scene: string;
  noiseTarget: number;
  /** Noise is that which WORST_SHARE of the blocks stay under. `converged` is false if a limit came first. */
  adaptive: { seconds: number; meanSamples: number; mostSamples: number; noise: number; converged: boolean };
  /** Null if it is still noisier with all the long render's samples. */
  uniform: { seconds: number; samples: number } | null;
  timeRatio: number | null;
}

const WORST_SHARE = 0.99;
/** No target is set under the noise of this share of the long render's samples, whose own noise would then decide. */
const FINEST_SHARE = 1 / 16;
const LADDER_STEP = 1.3;

type Measure = (film: TimedFilm) => number;

/** Between two counts on a ladder, noise is taken to fall as a power of the samples. */
async function samplesToReach(film: TimedFilm, noiseOf: Measure, wanted: number, most: number): Promise<number | null> {
  let last = null;
  for (let samples = 1; samples <= most; samples = Math.ceil(LADDER_STEP * samples)) {
    const noise = noiseOf(await film.traceTo(samples));
    if (noise <= wanted) {
      if (!last || noise === 0) return samples;
      const share = Math.log(last.noise / wanted) / Math.log(last.noise / noise);
      return Math.round(last.samples * (samples / last.samples) ** share);
    }
    last = { samples, noise };
  }
  return null;
}

/** The target is the window's, unless the long render is too short to judge that. */
export async function adaptiveGain(
  bench: Bench,
  shot: WindowShot,
  long: LongRender,
  mostSeconds: number,
): Promise<AdaptiveRow> {
  const { view } = shot;
  const start = (noiseTarget?: number): TimedFilm => new TimedFilm(bench, filmView(shot, noiseTarget));
  const noiseOf: Measure = (timed) => blockNoise(timed.read().film, long.film, view, WORST_SHARE);
  const finest = noiseOf(await start().traceTo(Math.ceil(FINEST_SHARE * long.samples)));
  const noiseTarget = Math.min(Math.max(view.look.noiseTarget, Number(finest.toPrecision(2))), 1);

  const timed = await start(noiseTarget).traceTo(view.sampleLimit, mostSeconds);
  const counts = new Float32Array(view.width * view.height);
  bench.tracer.readSampleCounts(counts);
  const { converged } = timed.progress;
  const mostSamples = counts.reduce((most, count) => Math.max(most, count));
  const adaptive = {
    seconds: timed.seconds,
    meanSamples: mean([...counts]),
    mostSamples,
    noise: noiseOf(timed),
    converged,
  };

  const samples = await samplesToReach(start(), noiseOf, adaptive.noise, long.samples);
  // Timed afresh, since the ladder's stops cost time.
  const uniform = samples === null ? null : { samples, seconds: (await start().traceTo(samples)).seconds };
  const scene = basename(shot.content.scene.source);
  return { scene, noiseTarget, adaptive, uniform, timeRatio: uniform && adaptive.seconds / uniform.seconds };
}
