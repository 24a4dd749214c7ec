// Hair, motion blur, subsurface scattering and a volume beside Blender's Cycles: how well they agree, and error at equal time.
import { mkdir } from 'node:fs/promises';
import type { DeviceInfo } from '../../../document/stats';
import type { View } from '../../../engine/addon';
import { mostGuideSamples } from '../../../engine/denoise-guides';
import { SceneSync } from '../../../engine/scene-sync';
import type { Size } from '../../flag-values';
import { withActivity } from '../../progress-bar';
import { blenderVersion } from '../blender-job';
import { noted } from '../columns';
import { blockErrors, mean, meanColor, meanSquaredError } from '../image-error';
import { plainView } from '../scene-parts';
import { processorSeconds, TimedFilm, type Bench, type Render } from '../timed-film';
import { withBench } from '../with-bench';
import { renderInCycles, type CyclesSettings } from './effect-in-cycles';
import { AGREEMENT_COLUMNS, type EffectRow, type EffectScore } from './effect-tables';
import { savePictures } from './save-pictures';
import { contentOf } from './scene-content';
import { SCENES, type Effect } from './scenes';

export interface EffectsFlags extends CyclesSettings {
  /** These two take the place of each scene's own. */
  spp?: number;
  bounces?: number;
  pictures?: string;
}

export interface EffectsReport extends Size {
  device: DeviceInfo;
  blender: string;
  effects: EffectRow[];
}

/** A short render takes so many times less than the converged one. */
export const SHORTENING = 16;
/** Of the converged render, and of the short ones. */
const SEEDS = [101, 202, 303];

function scoreOf([converged, ...short]: Render[]): EffectScore {
  return {
    converged: { samples: converged.samples, seconds: converged.seconds },
    short: {
      samples: mean(short.map(({ samples }) => samples)),
      seconds: mean(short.map(({ seconds }) => seconds)),
      meanSquaredError: mean(short.map(({ film }) => meanSquaredError(film, converged.film))),
    },
  };
}

function rowOf(effect: Effect, bounces: number, size: Size, ours: Render[], theirs: Render[]): EffectRow {
  const [tessera, cycles] = [ours, theirs].map(scoreOf);
  const rootMeanSquare = (a: Render, b: Render): number =>
    Math.sqrt(mean(blockErrors(a.film, b.film, size).map((error) => error ** 2)));
  // Two short renders differ by twice the variance of one, which falls with the samples.
  const variances = [ours, theirs].map(
    ([converged, a, b]) => rootMeanSquare(a, b) ** 2 / (converged.samples * (1 / a.samples + 1 / b.samples)),
  );
  return {
    ...{ effect, bounces, tessera, cycles },
    brightnessRatio: meanColor(ours[0].film) / meanColor(theirs[0].film),
    blockError: rootMeanSquare(ours[0], theirs[0]),
    blockNoise: Math.sqrt(variances[0] + variances[1]),
    worstBlock: blockErrors(ours[0].film, theirs[0].film, size).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a)),
    errorRatio: tessera.short.meanSquaredError / cycles.short.meanSquaredError,
  };
}

async function compare(bench: Bench, sync: SceneSync, effect: Effect, flags: EffectsFlags): Promise<EffectRow> {
  const own = await SCENES[effect](bench.folder);
  const { size, pictures, spp = own.samples, bounces = own.bounces } = flags;
  const orders = SEEDS.map((seed, at) => ({ seed, samples: at === 0 ? spp : Math.round(spp / SHORTENING) }));
  const theirs = await withActivity(`Rendering ${effect} with Cycles`, () =>
    renderInCycles(bench, { ...own, bounces }, flags, orders),
  );

  const content = await contentOf(own, bench.folder);
  await sync.show(content, { map: null, color: own.sky });
  const views = SEEDS.map((seed): View => ({ ...plainView(own.camera, size, bounces, { reference: true }), seed }));
  const ours: Render[] = [];
  await withActivity(`Rendering ${effect}`, async () => {
    for (const [at, view] of views.entries())
      ours.push((await new TimedFilm(bench, view, processorSeconds).traceFor(theirs[at].seconds)).read());
  });
  if (pictures !== undefined) {
    const films = { [`${effect}-tessera`]: ours[0].film, [`${effect}-cycles`]: theirs[0].film };
    const guideSamples = Math.min(Math.max(ours[0].samples, spp), mostGuideSamples(content, views[0]));
    await withActivity('Denoising', () => savePictures(bench, views[0], guideSamples, pictures, films));
  }
  return noted(AGREEMENT_COLUMNS, rowOf(effect, bounces, size, ours, theirs));
}

export function benchEffectsCycles(chosen: readonly Effect[], flags: EffectsFlags): Promise<EffectsReport> {
  return withBench('cpu', async (bench) => {
    const blender = await blenderVersion(bench);
    if (flags.pictures !== undefined) await mkdir(flags.pictures, { recursive: true });
    const sync = new SceneSync(bench.tracer);
    const effects = [];
    for (const effect of chosen) effects.push(await compare(bench, sync, effect, flags));
    return { device: bench.tracer.device, blender, ...flags.size, effects };
  });
}
