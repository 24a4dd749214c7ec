// What a small memory budget costs, and whether the ledger tells the truth.
import type { MemoryStats } from '../../../document/stats';
import { megabytes } from '../../figures';
import { noted, tableOf } from '../columns';
import { hasNodesOnHost, residenceOf, secondsFor, shareOnHost, type Rig } from '../rig';
import { EMPTY_SHOT, type Shot } from '../scene-parts';
import type { Table } from '../tables';
import { LIMIT_WORKLOADS } from '../workloads';
import { measureBudget, MEMORY_COLUMNS, SPEED_COLUMNS, type BudgetRow, type Measurement } from './budget-row';
import { largeMesh, smallMeshes, texturedRoom } from './large-scenes';

const DEFAULT = 'default budget';
const POOL_DIVISORS = [2, 4, 8, 16];
/** In the order in which they leave the device. */
const SPILLS: Record<string, (memory: MemoryStats) => boolean> = {
  'the compact layout': (memory) => memory.compactLayout || shareOnHost(memory, 'geometry') > 0.5,
  'attributes on the host': (memory) => shareOnHost(memory, 'geometry') > 0.5,
  'the film too': (memory) => shareOnHost(memory, 'film') > 0,
  'triangles too': (memory) => shareOnHost(memory, 'accelerationStructure') > 0.5,
  'nodes too': hasNodesOnHost,
};

class BudgetBench {
  readonly rows: BudgetRow[] = [];
  /** Each shot's first measurement. */
  private readonly baselines = new Map<Shot, Measurement>();

  constructor(private readonly rig: Rig) {}

  async emptyScene(budgetBytes: number | null): Promise<void> {
    await this.start(EMPTY_SHOT);
    const { deviceBytes, leastBytes } = this.rig.memory;
    await this.underBudget(EMPTY_SHOT, budgetBytes ?? (deviceBytes + leastBytes) / 2);
  }

  async textures(shots: Shot[], budgetBytes: number | null): Promise<void> {
    const { rig } = this;
    for (const shot of shots) await this.start(shot, rig.settings.seconds);
    const { memory } = rig;
    const tight = budgetBytes ?? memory.deviceBytes - 0.9 * residenceOf(memory, 'textures').deviceBytes;
    // Loaded afresh, the first launch knows nothing of what is read.
    await rig.show(EMPTY_SHOT);
    rig.setBudget(tight);
    for (const shot of shots) {
      await this.add(shot, `${megabytes(tight)} MB`, await secondsFor(() => rig.show(shot)), rig.settings.seconds);
    }
    await rig.show(EMPTY_SHOT);
  }

  async spilledGeometry(shot: Shot): Promise<void> {
    await this.start(shot);
    for (const [condition, isReached] of Object.entries(SPILLS)) {
      this.rig.lowerBudgetUntil(isReached);
      await this.add(shot, condition, null);
    }
    await this.add(shot, 'raised again', await secondsFor(() => this.rig.setBudget(null)));
  }

  async manyBlocks(shot: Shot): Promise<void> {
    await this.start(shot);
    const { memory } = this.rig;
    // Too little for the compact layout too.
    await this.underBudget(shot, memory.leastBytes + residenceOf(memory, 'accelerationStructure').deviceBytes / 2);
  }

  async poolSizes(shot: Shot): Promise<void> {
    await this.start(shot);
    const { memory } = this.rig;
    const pool = residenceOf(memory, 'paths').deviceBytes;
    for (const divisor of POOL_DIVISORS) {
      await this.underBudget(shot, memory.deviceBytes - pool + pool / divisor, `room for 1/${divisor} of the pool`);
    }
  }

  private async start(shot: Shot, seconds?: number): Promise<void> {
    this.rig.setBudget(null);
    await this.add(shot, DEFAULT, await secondsFor(() => this.rig.show(shot)), seconds);
  }

  private async underBudget(shot: Shot, bytes: number, condition?: string): Promise<void> {
    const placingSeconds = await secondsFor(() => this.rig.setBudget(bytes));
    await this.add(shot, condition ?? `${megabytes(this.rig.memory.budgetBytes)} MB`, placingSeconds);
  }

  private async add(
    shot: Shot,
    condition: string,
    placingSeconds: number | null,
    seconds = this.rig.settings.seconds / 4,
  ): Promise<void> {
    this.rig.aim(shot);
    const measured = await measureBudget(this.rig, seconds);
    const baseline = this.baselines.get(shot) ?? measured;
    this.baselines.set(shot, baseline);
    const isCompared = baseline !== measured && baseline.imageHash !== null && measured.imageHash !== null;
    const row: BudgetRow = {
      ...{ scene: shot.name, condition, placingSeconds, ...measured },
      speedRatio: measured.samplesPerSecond / baseline.samplesPerSecond,
      speedRatioFromStart: measured.samplesPerSecondFromStart / baseline.samplesPerSecondFromStart,
      sameImage: isCompared ? measured.imageHash === baseline.imageHash : null,
    };
    this.rows.push(noted({ ...SPEED_COLUMNS, ...MEMORY_COLUMNS }, row));
  }
}

/** With `spillGiven`, the geometry that leaves the device is the given scene's and not a generated mesh. */
export async function benchBudget(rig: Rig, given: Shot, spillGiven: boolean): Promise<BudgetRow[]> {
  const workload = LIMIT_WORKLOADS[rig.tracer.device.kind];
  const bench = new BudgetBench(rig);
  await bench.emptyScene(workload.emptyBudgetBytes);
  await bench.textures(await texturedRoom(rig.folder, workload.textureSide), workload.tightBudgetBytes);
  await bench.poolSizes(given);
  await bench.manyBlocks(await smallMeshes(rig.folder, workload.smallMeshes));
  await bench.spilledGeometry(spillGiven ? { ...given } : await largeMesh(rig.folder, workload.meshTriangles));
  return bench.rows;
}

export const budgetTables = (rows: BudgetRow[]): Table[] => [
  tableOf(SPEED_COLUMNS, rows),
  tableOf(MEMORY_COLUMNS, rows),
];
