// The noise under 10,000 emitters beside that under ten. Each room is another image, so noise is taken between seeds.
import { DEFAULT_SETTINGS } from '../../../document/document';
import { DEFAULT_LOOK, lookView } from '../../../document/look';
import type { View } from '../../../engine/addon';
import { SceneSync } from '../../../engine/scene-sync';
import type { Size } from '../../flag-values';
import { mean, meanColor, seedVariance } from '../image-error';
import { TimedFilm, type Bench } from '../timed-film';
import { emitterRoom } from './emitter-room';

export interface EmitterRow {
  emitters: number;
  /** What it has as much of as the first row. */
  equal: 'samples' | 'time' | null;
  samples: number;
  seconds: number;
  brightness: number;
  meanSquaredError: number;
  /** Over the first row's. */
  errorRatio: number;
}

const [FEW, MANY] = [10, 10_000];
const SEEDS = [1, 2];

/** Each render of the first row takes `seconds`. */
export async function manyEmitters(bench: Bench, size: Size, seconds: number): Promise<EmitterRow[]> {
  const sync = new SceneSync(bench.tracer);
  async function show(count: number): Promise<View> {
    const { scene, environment, camera } = await emitterRoom(bench.folder, count);
    await sync.show(scene, environment, { signal: bench.signal });
    const { bounces } = DEFAULT_SETTINGS;
    const view: View = {
      camera,
      ...size,
      bounces,
      seed: 0,
      reference: false,
      output: 'beauty',
      ...lookView(DEFAULT_LOOK, null),
    };
    // A first launch has costs of its own.
    await new TimedFilm(bench, view).traceTo(1);
    return view;
  }
  async function measure(view: View, trace: (film: TimedFilm) => Promise<TimedFilm>) {
    const renders = [];
    for (const seed of SEEDS) renders.push((await trace(new TimedFilm(bench, { ...view, seed }))).read());
    return {
      samples: mean(renders.map((render) => render.samples)),
      seconds: mean(renders.map((render) => render.seconds)),
      brightness: meanColor(renders[0].film),
      meanSquaredError: seedVariance(renders.map(({ film }) => film)),
    };
  }
  const few = await measure(await show(FEW), (film) => film.traceFor(seconds));
  const view = await show(MANY);
  const rows = [
    { emitters: FEW, equal: null, ...few },
    { emitters: MANY, equal: 'samples', ...(await measure(view, (film) => film.traceTo(Math.round(few.samples)))) },
    { emitters: MANY, equal: 'time', ...(await measure(view, (film) => film.traceFor(few.seconds))) },
  ] as const;
  return rows.map((row) => ({ ...row, errorRatio: row.meanSquaredError / few.meanSquaredError }));
}
