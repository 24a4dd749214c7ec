// One scene under one memory budget: its speed, its image and where its bytes lie.
import type { MemoryStats } from '../../../document/stats';
import { LONG_LAUNCH_MS } from '../../../engine/launch-budget';
import { megabytes, rounded } from '../../figures';
import { listHostUses } from '../../render-notes';
import type { Columns } from '../columns';
import { ENDLESS, hashOfFilm, type Rig, type Run } from '../rig';

export interface Measurement {
  /** After the warm-up, in which the tracer learns what is read most. */
  samplesPerSecond: number;
  samplesPerSecondFromStart: number;
  /** Of the first samples. Null if they took too long. */
  imageHash: string | null;
  longestLaunchMs: number;
  longestCallMs: number;
  memory: MemoryStats;
  driverBytes: number | null;
}

export interface BudgetRow extends Measurement {
  scene: string;
  condition: string;
  /** To load the scene under this budget, or to change to it. Null if the row needed neither. */
  placingSeconds: number | null;
  /** These three compare with the same scene under the default budget. */
  speedRatio: number;
  speedRatioFromStart: number;
  sameImage: boolean | null;
}

const IMAGE_SAMPLES = 2;
/** The longest wait for those samples, and for the last paths. */
const PATIENCE_SECONDS = 2;

const NAMES: Columns<BudgetRow> = {
  Scene: (row) => row.scene,
  Condition: (row) => row.condition,
};

export const SPEED_COLUMNS: Columns<BudgetRow> = {
  ...NAMES,
  'Samples/s': (row) => rounded(row.samplesPerSecond, 2),
  Ratio: (row) => rounded(row.speedRatio, 3),
  'From the start': (row) => rounded(row.samplesPerSecondFromStart, 2),
  'Its ratio': (row) => rounded(row.speedRatioFromStart, 3),
  'Same bits': ({ sameImage }) => (sameImage === null ? null : sameImage ? 'yes' : 'NO'),
  'Longest, ms': (row) => rounded(row.longestLaunchMs, 1),
  'Longest call, ms': (row) => rounded(row.longestCallMs, 1),
  'Placing, s': ({ placingSeconds }) => placingSeconds && rounded(placingSeconds, 2),
};

export const MEMORY_COLUMNS: Columns<BudgetRow> = {
  ...NAMES,
  'Budget, MB': ({ memory }) => megabytes(memory.budgetBytes),
  'Ledger, MB': ({ memory }) => megabytes(memory.deviceBytes),
  'Driver, MB': ({ driverBytes }) => driverBytes && megabytes(driverBytes),
  'Ledger / driver': ({ memory, driverBytes }) => driverBytes && rounded(memory.deviceBytes / driverBytes, 3),
  Paths: ({ memory }) => memory.poolPaths,
  'On the host, MB': ({ memory }) => listHostUses(memory) || null,
};

/** From a cleared film. Half of `seconds` is the warm-up. */
export async function measureBudget(rig: Rig, seconds: number): Promise<Measurement> {
  const run = (sampleLimit: number, limit: number): Promise<Run> =>
    rig.run({ budgetMs: LONG_LAUNCH_MS, sampleLimit }, limit);
  const first = await run(IMAGE_SAMPLES, PATIENCE_SECONDS);
  const imageHash = first.done ? hashOfFilm(rig.tracer, rig.settings) : null;
  const warmUp = await run(ENDLESS, seconds / 2 - first.seconds);
  const warm = await run(ENDLESS, seconds / 2);
  const runs = [first, warmUp, warm, await run(0, PATIENCE_SECONDS)];
  const { launches, memory } = rig.tracer.stats();
  return {
    samplesPerSecond: (warm.samplesStarted - warmUp.samplesStarted) / warm.seconds,
    samplesPerSecondFromStart: warm.samplesStarted / runs.reduce((sum, part) => sum + part.seconds, 0),
    imageHash,
    longestLaunchMs: launches.longestMs,
    longestCallMs: Math.max(...runs.map(({ longestCallMs }) => longestCallMs)),
    memory,
    driverBytes: rig.tracer.driverBytes(),
  };
}
