// How well launches keep to their budget, and what that costs.
import { MAX_FRAME_SIDE } from '../../../protocol/frames';
import { megabytes, rounded } from '../../figures';
import { noted, tableOf, type Columns } from '../columns';
import { ENDLESS, hasNodesOnHost, residenceOf, type Rig } from '../rig';
import { EMPTY_SHOT, type Shot } from '../scene-parts';
import type { Table } from '../tables';
import { LAUNCH_BUDGETS_MS, LIMIT_WORKLOADS } from '../workloads';
import { BOUNDING_COLUMNS, HOST_COLUMNS, measureBounding, measureHostLoad } from './bounding-cost';
import type { BoundingRow, HostLoadRow } from './bounding-cost';
import { coincidentTriangles, leafLayers, mirrorBox, sliverBall } from './slow-scenes';

export interface LaunchRow {
  scene: string;
  condition: string;
  launchBudgetMs: number;
  launches: number;
  /** By the device's clock, with the first launch. */
  longestLaunchMs: number;
  longestOverBudget: number;
  /** By the host's clock. */
  longestCallMs: number;
  parkedRays: number;
  hostBytes: number;
}

export interface LaunchesResult {
  longest: LaunchRow[];
  bounding: BoundingRow[];
  hostLoad: HostLoadRow[];
}

const MIRROR_BOUNCES = 1000;
/** From 1920x1080 to 16K. */
const ENLARGEMENT = 8;

const COLUMNS: Columns<LaunchRow> = {
  Scene: (row) => row.scene,
  Condition: (row) => row.condition,
  'Budget, ms': (row) => row.launchBudgetMs,
  Launches: (row) => row.launches,
  'Longest, ms': (row) => rounded(row.longestLaunchMs, 2),
  'Over budget': (row) => rounded(row.longestOverBudget, 2),
  'Longest call, ms': (row) => rounded(row.longestCallMs, 2),
  'Parked rays': (row) => row.parkedRays,
  'Host, MB': (row) => megabytes(row.hostBytes),
};

/** A row for each launch budget. `start` must end by clearing the film. */
async function* measure(
  rig: Rig,
  scene: string,
  condition: string,
  start: (budgetMs: number) => unknown,
): AsyncGenerator<LaunchRow> {
  for (const budgetMs of LAUNCH_BUDGETS_MS) {
    await start(budgetMs);
    const { longestCallMs } = await rig.run({ budgetMs, sampleLimit: ENDLESS }, rig.settings.seconds / 5);
    const { launches, memory } = rig.tracer.stats();
    yield {
      ...{ scene, condition, launchBudgetMs: budgetMs, launches: launches.count },
      ...{ longestLaunchMs: launches.longestMs, longestOverBudget: launches.longestMs / budgetMs, longestCallMs },
      ...{ parkedRays: launches.parkedRays, hostBytes: memory.hostBytes },
    };
  }
}

/** Which scene is the worst depends on the device, so each gets every condition. */
async function* slowSceneRows(rig: Rig, shot: Shot): AsyncGenerator<LaunchRow> {
  await rig.show(shot);
  yield* measure(rig, shot.name, 'from the start', () => rig.aim(shot));
  yield* measure(rig, shot.name, 'cut from empty sky', async (budgetMs) => {
    rig.aim({ ...shot, camera: EMPTY_SHOT.camera });
    await rig.run({ budgetMs, sampleLimit: ENDLESS }, rig.settings.seconds / 8);
    rig.aim(shot);
  });
  rig.lowerBudgetUntil(hasNodesOnHost);
  yield* measure(rig, shot.name, 'in host memory', () => rig.aim(shot));
  rig.setBudget(null);
}

async function* largeFrameRows(rig: Rig, shot: Shot): AsyncGenerator<LaunchRow> {
  const enlarged = (side: number): number => Math.min(ENLARGEMENT * side, MAX_FRAME_SIDE);
  const size = { width: enlarged(rig.settings.width), height: enlarged(rig.settings.height) };
  const frame = `${size.width}x${size.height}`;
  await rig.show(shot);
  yield* measure(rig, shot.name, frame, () => rig.aim(shot, size));
  const { tightBudgetBytes } = LIMIT_WORKLOADS[rig.tracer.device.kind];
  if (tightBudgetBytes) rig.setBudget(tightBudgetBytes);
  else rig.lowerBudgetUntil((memory) => residenceOf(memory, 'film').hostBytes > 0);
  yield* measure(rig, shot.name, `${frame} in ${megabytes(rig.memory.budgetBytes)} MB`, () => rig.aim(shot, size));
  rig.aim(shot);
  rig.setBudget(null);
}

async function* launchRows(rig: Rig, given: Shot): AsyncGenerator<LaunchRow> {
  const counts = LIMIT_WORKLOADS[rig.tracer.device.kind];
  yield* slowSceneRows(rig, await coincidentTriangles(rig.folder, counts.coincidentTriangles));
  yield* slowSceneRows(rig, await sliverBall(rig.folder, counts.slivers));
  yield* slowSceneRows(rig, await leafLayers(rig.folder, counts.leafLayers));
  yield* slowSceneRows(rig, await mirrorBox(rig.folder, MIRROR_BOUNCES));
  yield* largeFrameRows(rig, given);
}

export async function benchLaunches(rig: Rig, given: Shot): Promise<LaunchesResult> {
  const longest: LaunchRow[] = [];
  for await (const row of launchRows(rig, given)) longest.push(noted(COLUMNS, row));
  const bounding = await measureBounding(rig, given, LAUNCH_BUDGETS_MS);
  return { longest, bounding, hostLoad: await measureHostLoad(rig, [given, EMPTY_SHOT], LAUNCH_BUDGETS_MS) };
}

export function launchTables({ longest, bounding, hostLoad }: LaunchesResult): Table[] {
  return [tableOf(COLUMNS, longest), tableOf(BOUNDING_COLUMNS, bounding), tableOf(HOST_COLUMNS, hostLoad)];
}
