import type { DeviceInfo } from '../../../document/stats';
import { megabytes, rounded } from '../../figures';
import type { Size } from '../../flag-values';
import { tableOf, type Columns } from '../columns';
import { printTables } from '../tables';
import type { Effect } from './effect-scenes';
import type { EffectMeasurement, EffectSpeed } from './measure-effect';

export interface EffectRow extends Omit<EffectMeasurement, 'speeds'> {
  effect: Effect;
  name: string;
  holds: string;
  /** For all the scenes of its effect. */
  generateSeconds: number;
  /** `overPeer` is of samples a second, and null for a scene that has no peer or is one. */
  speeds: (EffectSpeed & { overPeer: number | null })[];
}

export interface EffectsReport extends Size {
  device: DeviceInfo;
  bounces: number;
  scale: number;
  scenes: EffectRow[];
}

type SpeedRow = EffectRow['speeds'][number] & Pick<EffectRow, 'name'>;

export const speedRowsOf = ({ name, speeds }: EffectRow): SpeedRow[] => speeds.map((speed) => ({ name, ...speed }));

export const SPEED_COLUMNS: Columns<SpeedRow> = {
  Scene: (row) => row.name,
  'Budget, ms': (row) => row.launchBudgetMs,
  'Samples/s': (row) => rounded(row.samplesPerSecond, 2),
  'Over its peer': ({ overPeer }) => overPeer && rounded(overPeer, 3),
  'Mrays/s': (row) => rounded(row.megaraysPerSecond, 1),
  'Longest, ms': (row) => rounded(row.longestLaunchMs, 2),
  'Over budget': (row) => rounded(row.longestOverBudget, 2),
  'Longest call, ms': (row) => rounded(row.longestCallMs, 1),
  'Parked rays': (row) => row.parkedRays,
};

function kernelsOf({ fitting }: EffectRow): string {
  if (!fitting || fitting.kernels.every(({ build }) => build === 'precompiled')) return 'precompiled';
  return fitting.isTuned ? 'fitted' : 'fitted, partly tuned';
}

export const SCENE_COLUMNS: Columns<EffectRow> = {
  Scene: (row) => row.name,
  Holds: (row) => row.holds,
  'Budget, MB': ({ memory }) => megabytes(memory.budgetBytes),
  'Peak, MB': ({ memory }) => megabytes(memory.peakDeviceBytes),
  'Host, MB': ({ memory }) => megabytes(memory.hostBytes),
  'Generating, s': (row) => rounded(row.generateSeconds, 1),
  'Build, s': (row) => rounded(row.buildSeconds, 2),
  'Fitting, s': (row) => rounded(row.fitSeconds, 1),
  Kernels: kernelsOf,
};

export function printEffectsTables({ device, width, height, bounces, scenes }: EffectsReport): void {
  const about = [
    ['Device', device.name],
    ['Image', `${width}x${height}, ${bounces} bounces`],
  ];
  printTables([about, tableOf(SCENE_COLUMNS, scenes), tableOf(SPEED_COLUMNS, scenes.flatMap(speedRowsOf))]);
}
