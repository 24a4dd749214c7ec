// What short launches cost on an ordinary scene: in speed, and in the host's time.
import { LONG_LAUNCH_MS, LONGEST_LAUNCH_MS } from '../../../engine/launch-budget';
import { rounded } from '../../figures';
import { printNote } from '../../output';
import { noted, type Columns } from '../columns';
import { median } from '../median';
import { ENDLESS, type Rig } from '../rig';
import type { Shot } from '../scene-parts';

export interface BoundingRow {
  launchBudgetMs: number;
  /** Of each turn. */
  samples: number;
  /** The median of the turns. */
  samplesPerSecond: number;
  /** The share of the unbounded speed that is lost. */
  cost: number;
}

export interface HostLoadRow {
  scene: string;
  launchBudgetMs: number;
  /** The process's CPU time over the time that passed. On the CPU device, that includes the tracing. */
  coreShare: number;
}

const TURNS = 5;
/** An unbounded launch must end well before a watchdog ends it. */
const LONGEST_TURN_SECONDS = 1;

export const BOUNDING_COLUMNS: Columns<BoundingRow> = {
  'Launch budget, ms': (row) => row.launchBudgetMs,
  Samples: (row) => row.samples,
  'Samples/s': (row) => rounded(row.samplesPerSecond, 2),
  'Cost of bounding, %': (row) => rounded(100 * row.cost, 1),
};

export const HOST_COLUMNS: Columns<HostLoadRow> = {
  Scene: (row) => row.scene,
  'Launch budget, ms': (row) => row.launchBudgetMs,
  'Host, % of a core': (row) => rounded(100 * row.coreShare, 1),
};

/** Null if a single sample takes too long. */
async function samplesForTurn(rig: Rig): Promise<number | null> {
  const first = await rig.run({ budgetMs: LONG_LAUNCH_MS, sampleLimit: 1 }, LONGEST_TURN_SECONDS);
  if (!first.done) return null;
  const seconds = Math.min(rig.settings.seconds / 5, LONGEST_TURN_SECONDS);
  const more = await rig.run({ budgetMs: LONG_LAUNCH_MS, sampleLimit: ENDLESS }, seconds);
  return Math.max(Math.floor(((more.samplesStarted - 1) * seconds) / more.seconds), 1);
}

/** The budgets take turns at rendering the same samples, and the last is too long to bound anything. */
export async function measureBounding(rig: Rig, shot: Shot, budgetsMs: number[]): Promise<BoundingRow[]> {
  await rig.show(shot);
  const samples = await samplesForTurn(rig);
  if (samples === null) {
    printNote(`A sample of ${shot.name} takes over ${LONGEST_TURN_SECONDS} s, too long for an unbounded launch.`);
    return [];
  }
  const speeds = new Map([...budgetsMs, LONGEST_LAUNCH_MS].map((budgetMs): [number, number[]] => [budgetMs, []]));
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [budgetMs, taken] of speeds) {
      rig.aim(shot);
      taken.push(samples / (await rig.run({ budgetMs, sampleLimit: samples }, Infinity)).seconds);
    }
  }
  const medians = [...speeds.values()].map(median);
  return [...speeds.keys()].map((launchBudgetMs, index) => {
    const cost = 1 - medians[index] / medians[budgetsMs.length];
    return noted(BOUNDING_COLUMNS, { launchBudgetMs, samples, samplesPerSecond: medians[index], cost });
  });
}

export async function measureHostLoad(rig: Rig, shots: Shot[], budgetsMs: number[]): Promise<HostLoadRow[]> {
  const rows: HostLoadRow[] = [];
  for (const shot of shots) {
    await rig.show(shot);
    for (const budgetMs of budgetsMs) {
      const before = process.cpuUsage();
      const { seconds } = await rig.run({ budgetMs, sampleLimit: ENDLESS }, rig.settings.seconds / 2);
      const { user, system } = process.cpuUsage(before);
      const coreShare = (user + system) / 1e6 / seconds;
      rows.push(noted(HOST_COLUMNS, { scene: shot.name, launchBudgetMs: budgetMs, coreShare }));
    }
  }
  return rows;
}
