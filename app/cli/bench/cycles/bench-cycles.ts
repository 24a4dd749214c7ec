// Error against reference images at equal time, beside Blender's Cycles on the same processors.
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { dirname, resolve } from 'node:path';
import type { DeviceInfo } from '../../../document/stats';
import type { View } from '../../../engine/addon';
import { SceneSync } from '../../../engine/scene-sync';
import { decodeExr } from '../../../import/environment/decode-exr';
import { hundredths, scientific } from '../../figures';
import { parseEnvironment } from '../../flag-values';
import { loadEnvironment } from '../../load-environment';
import { loadScene } from '../../load-scene';
import { chooseCamera } from '../../render-camera';
import { blenderVersion } from '../blender-job';
import { noted, tableOf, type Columns } from '../columns';
import { mean, meanSquaredError, relativeSquaredError, seedVariance } from '../image-error';
import { plainView } from '../scene-parts';
import { printTables } from '../tables';
import { TimedFilm, type Bench, type Render } from '../timed-film';
import { withBench } from '../with-bench';
import { readCases, type ReferenceCase } from './reference-cases';
import { runCycles, type CyclesJob } from './run-cycles';

export interface CyclesFlags {
  script: string;
  seeds: number;
  /** Cycles'. The default is each case's own. */
  spp?: number;
}

/** Means over the seeds. */
interface Score {
  samples: number;
  seconds: number;
  meanSquaredError: number;
  relativeSquaredError: number;
  /** Noise alone. The rest of the error is the reference's noise, and any difference in what the two compute. */
  seedVariance: number;
}

interface CaseRow {
  name: string;
  tessera: Score;
  cycles: Score;
  /** Tessera's over Cycles'. */
  ratios: Omit<Score, 'samples' | 'seconds'>;
}

export interface CyclesReport {
  device: DeviceInfo;
  blender: string;
  threads: number;
  seeds: number;
  cases: CaseRow[];
}

/** A render with its reference's seed would share its noise, and references use small or round ones. */
const FIRST_SEED = 48_611;

const RATIO_COLUMNS: Columns<CaseRow> = {
  'Tessera / Cycles': ({ name }) => name,
  MSE: ({ ratios }) => hundredths(ratios.meanSquaredError),
  'Relative MSE': ({ ratios }) => hundredths(ratios.relativeSquaredError),
  'Seed variance': ({ ratios }) => hundredths(ratios.seedVariance),
};

const SCORE_COLUMNS: Columns<Score & { name: string; renderer: string }> = {
  Case: ({ name }) => name,
  Renderer: ({ renderer }) => renderer,
  Seconds: ({ seconds }) => hundredths(seconds),
  Samples: ({ samples }) => Math.round(samples),
  MSE: (score) => scientific(score.meanSquaredError),
  'Relative MSE': (score) => scientific(score.relativeSquaredError),
  'Seed variance': (score) => scientific(score.seedVariance),
};

function scoreOf(renders: Render[], reference: Float32Array): Score {
  const films = renders.map(({ film }) => film);
  return {
    samples: mean(renders.map(({ samples }) => samples)),
    seconds: mean(renders.map(({ seconds }) => seconds)),
    meanSquaredError: mean(films.map((film) => meanSquaredError(film, reference))),
    relativeSquaredError: mean(films.map((film) => relativeSquaredError(film, reference))),
    seedVariance: seedVariance(films),
  };
}

async function showCase(sync: SceneSync, folder: string, given: ReferenceCase): Promise<View> {
  const { width, height, bounces } = given;
  const scene = await loadScene(resolve(folder, given.scene));
  const light = parseEnvironment(given.env);
  await sync.show(scene, await loadEnvironment(typeof light === 'string' ? resolve(folder, light) : light, scene));
  const camera = chooseCamera(scene, { camera: 0 }, width / height);
  return plainView(camera, given, bounces, { reference: true });
}

/** Neither side's set-up counts. They take turns, so that a change in the machine's load meets both. */
async function race(bench: Bench, job: CyclesJob, view: View, samples: number, seeds: number) {
  const single = await runCycles(bench, job, 1, FIRST_SEED);
  const renders: Record<'cycles' | 'tessera', Render[]> = { cycles: [], tessera: [] };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
    const whole = await runCycles(bench, job, samples, seed);
    const seconds = ((whole.seconds - single.seconds) * samples) / (samples - 1);
    if (seconds <= 0) throw new Error(`Cycles is too quick to time on ${job.name}: raise --spp`);
    renders.cycles.push({ ...whole, seconds });
    renders.tessera.push((await new TimedFilm(bench, { ...view, seed }).traceFor(seconds)).read());
  }
  return renders;
}

function rowOf(name: string, tessera: Score, cycles: Score): CaseRow {
  const ratio = (figure: keyof Score): number => tessera[figure] / cycles[figure];
  const ratios = {
    meanSquaredError: ratio('meanSquaredError'),
    relativeSquaredError: ratio('relativeSquaredError'),
    seedVariance: ratio('seedVariance'),
  };
  return { name, tessera, cycles, ratios };
}

export async function benchCycles(casesFile: string, names: string[], flags: CyclesFlags): Promise<CyclesReport> {
  const { script, seeds, spp } = flags;
  const chosen = await readCases(casesFile, names);
  const folder = dirname(casesFile);
  const threads = availableParallelism();
  return withBench('cpu', async (bench) => {
    const blender = await blenderVersion(bench);
    const sync = new SceneSync(bench.tracer);
    const cases = [];
    for (const given of chosen) {
      const { name } = given;
      const reference = decodeExr(await readFile(resolve(folder, given.reference))).texels;
      const view = await showCase(sync, folder, given);
      const renders = await race(bench, { script, casesFile, name, threads }, view, spp ?? given.check_spp, seeds);
      const row = rowOf(name, scoreOf(renders.tessera, reference), scoreOf(renders.cycles, reference));
      cases.push(noted(RATIO_COLUMNS, row));
    }
    return { device: bench.tracer.device, blender, threads, seeds, cases };
  });
}

export function printCyclesTables({ device, blender, threads, seeds, cases }: CyclesReport): void {
  const scores = cases.flatMap(({ name, tessera, cycles }) => [
    { name, renderer: 'Tessera', ...tessera },
    { name, renderer: 'Cycles', ...cycles },
  ]);
  const about = [
    ['Device', device.name],
    ['Cycles', `Blender ${blender}, ${threads} threads`],
    ['Seeds', `${seeds}`],
  ];
  printTables([about, tableOf(SCORE_COLUMNS, scores), tableOf(RATIO_COLUMNS, cases)]);
}
