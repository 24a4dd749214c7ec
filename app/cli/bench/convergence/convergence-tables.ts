import { hundredths, rounded, scientific } from '../../figures';
import { tableOf, type Columns } from '../columns';
import { aboutTable, printTables, type Table } from '../tables';
import type { AdaptiveRow } from './adaptive-gain';
import type { ConvergenceReport } from './bench-convergence';
import type { EmitterRow } from './many-emitters';
import type { Moment, Picture, ShownResult } from './shown-error';

function describe(picture: Picture | null): string {
  if (!picture) return 'no frame yet';
  const { samples, divisor, cleaning } = picture;
  return [`${samples} spp`, divisor > 1 && `1/${divisor} size`, cleaning !== 'none' && cleaning]
    .filter(Boolean)
    .join(', ');
}

const MOMENT_COLUMNS: Columns<Moment> = {
  'After, s': ({ seconds }) => seconds,
  Shown: ({ shown }) => describe(shown),
  'RMS error, of 255': ({ shown }) => hundredths(shown && shown.error),
  'Its own': ({ shown }) => hundredths(shown && shown.ownError),
  Raw: ({ raw }) => describe(raw),
  'Raw error': ({ raw }) => hundredths(raw && raw.error),
  "Raw's own": ({ raw }) => hundredths(raw && raw.ownError),
};

const EMITTER_COLUMNS: Columns<EmitterRow> = {
  Emitters: ({ emitters }) => emitters,
  'At equal': ({ equal }) => equal,
  Samples: ({ samples }) => Math.round(samples),
  Seconds: ({ seconds }) => hundredths(seconds),
  Brightness: ({ brightness }) => rounded(brightness, 3),
  MSE: ({ meanSquaredError }) => scientific(meanSquaredError),
  'Over the first': ({ errorRatio }) => hundredths(errorRatio),
};

const ADAPTIVE_COLUMNS: Columns<AdaptiveRow> = {
  'Adaptive sampling': ({ scene }) => scene,
  Target: ({ noiseTarget }) => noiseTarget,
  Converged: ({ adaptive }) => (adaptive.converged ? 'yes' : 'no'),
  'Worst noise': ({ adaptive }) => rounded(adaptive.noise, 3),
  'Mean samples': ({ adaptive }) => Math.round(adaptive.meanSamples),
  Most: ({ adaptive }) => adaptive.mostSamples,
  Seconds: ({ adaptive }) => hundredths(adaptive.seconds),
  'Uniform samples': ({ uniform }) => uniform && uniform.samples,
  'Uniform, s': ({ uniform }) => hundredths(uniform && uniform.seconds),
  'Time ratio': ({ timeRatio }) => hundredths(timeRatio),
};

function aboutShown({ longRender, denoiserProblem }: ShownResult): Table {
  return [
    ['Denoiser', denoiserProblem ?? 'Open Image Denoise'],
    ['Long render', `${longRender.samples} samples, with RMS noise of ${hundredths(longRender.noise)}`],
  ];
}

export function printConvergenceTables(report: ConvergenceReport): void {
  const { shown, emitters, adaptive } = report;
  const tables = [
    [...aboutTable(report), ...(shown ? aboutShown(shown) : [])],
    shown && tableOf(MOMENT_COLUMNS, shown.moments),
    emitters && tableOf(EMITTER_COLUMNS, emitters),
    adaptive && tableOf(ADAPTIVE_COLUMNS, adaptive),
  ];
  printTables(tables.filter((table) => table !== undefined));
}
