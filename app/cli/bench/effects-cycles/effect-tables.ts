import { hundredths, rounded, scientific } from '../../figures';
import { tableOf, type Columns } from '../columns';
import { printTables } from '../tables';
import type { EffectsReport } from './bench-effects-cycles';
import type { Effect } from './scenes';

/** Seconds are the processors', summed. */
export interface EffectScore {
  converged: { samples: number; seconds: number };
  /** Means over the seeds. The error is against the same renderer's converged image. */
  short: { samples: number; seconds: number; meanSquaredError: number };
}

/** Ratios are Tessera's over Cycles'. */
export interface EffectRow {
  effect: Effect;
  bounces: number;
  tessera: EffectScore;
  cycles: EffectScore;
  /** Of the converged images, as the next three. */
  brightnessRatio: number;
  /** The RMS of `blockErrors`. */
  blockError: number;
  /** What noise alone would make that. */
  blockNoise: number;
  /** Above 0 where Tessera's is the brighter. */
  worstBlock: number;
  /** Of the short renders. */
  errorRatio: number;
}

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export const AGREEMENT_COLUMNS: Columns<EffectRow> = {
  'Tessera / Cycles': ({ effect }) => effect,
  Bounces: ({ bounces }) => bounces,
  Brightness: ({ brightnessRatio }) => rounded(brightnessRatio, 3),
  'Block error': ({ blockError }) => percent(blockError),
  'From noise': ({ blockNoise }) => percent(blockNoise),
  'Worst block': ({ worstBlock }) => percent(worstBlock),
  'MSE at equal time': ({ errorRatio }) => hundredths(errorRatio),
};

const SCORE_COLUMNS: Columns<EffectScore & { effect: Effect; renderer: string }> = {
  Scene: ({ effect }) => effect,
  Renderer: ({ renderer }) => renderer,
  'Converged: samples': ({ converged }) => converged.samples,
  'CPU seconds': ({ converged }) => hundredths(converged.seconds),
  'Short: samples': ({ short }) => short.samples,
  'CPU seconds each': ({ short }) => hundredths(short.seconds),
  MSE: ({ short }) => scientific(short.meanSquaredError),
};

export function printEffectTables({ device, blender, width, height, effects }: EffectsReport): void {
  const scores = effects.flatMap(({ effect, tessera, cycles }) => [
    { effect, renderer: 'Tessera', ...tessera },
    { effect, renderer: 'Cycles', ...cycles },
  ]);
  const about = [
    ['Device', device.name],
    ['Cycles', `Blender ${blender}`],
    ['Size', `${width}x${height}`],
  ];
  printTables([about, tableOf(SCORE_COLUMNS, scores), tableOf(AGREEMENT_COLUMNS, effects)]);
}
