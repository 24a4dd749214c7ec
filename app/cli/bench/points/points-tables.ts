import type { DeviceInfo } from '../../../document/stats';
import { megabytes, rounded } from '../../figures';
import type { Size } from '../../flag-values';
import { tableOf, type Columns } from '../columns';
import { printTables, type Table } from '../tables';
import type { Showing } from './cloud-showing';
import type { CloudKind } from './generated-clouds';
import type { KernelSpeed, SearchSpeeds } from './search-speeds';

type SearchRow = SearchSpeeds & { cloud: CloudKind; points: number };
type ShowingRow = Showing & { parseSeconds: number };

export interface PointsReport extends Size {
  device: DeviceInfo;
  searches: SearchRow[];
  showings: ShowingRow[];
}

/** Floats against doubles. */
const REACH_TOLERANCE = 1e-6;

export const SEARCH_COLUMNS: Columns<SearchRow> = {
  Cloud: ({ cloud }) => cloud,
  Points: ({ points }) => points,
  'Ours, ms': ({ build }) => rounded(build.ms, 1),
  'Longest launch': ({ build }) => rounded(build.longestLaunchMs, 1),
  'SciPy, ms': ({ scipy }) => scipy && rounded(scipy.usual.ms, 0),
  Tuned: ({ scipy }) => scipy && rounded(scipy.tuned.ms, 0),
  'Its cores': ({ scipy }) => scipy?.cores ?? null,
  Ratio: ({ ratio }) => ratio && rounded(ratio, 1),
  'Same distances': ({ build, scipy }) =>
    scipy && (Math.abs(build.meanReach / scipy.usual.meanReach - 1) < REACH_TOLERANCE ? 'yes' : 'NO'),
};

export const SHOWING_COLUMNS: Columns<ShowingRow> = {
  Points: ({ points }) => points,
  'Budget, MB': ({ budgetBytes }) => budgetBytes && megabytes(budgetBytes),
  'Peak, MB': ({ peakDeviceBytes }) => megabytes(peakDeviceBytes),
  'Bytes a point': ({ bytesPerPoint }) => rounded(bytesPerPoint, 1),
  'On the host, %': ({ hostShare }) => rounded(100 * hostShare, 0),
  'Parsing, s': ({ parseSeconds }) => rounded(parseSeconds, 2),
  'First image, s': ({ firstImageSeconds }) => rounded(firstImageSeconds, 2),
  'Longest kernel, ms': ({ longestBuildKernelMs }) => rounded(longestBuildKernelMs, 1),
  'Frames/s': ({ orbitFramesPerSecond }) => rounded(orbitFramesPerSecond, 1),
  'New size, ms': ({ resizeMs }) => rounded(resizeMs, 1),
};

function cellOf(speed: KernelSpeed | undefined): string | number {
  if (!speed) return '-';
  if (speed.ms === null) return 'frame';
  return speed.agrees ? rounded(speed.ms, 1) : 'WRONG';
}

function kernelTable({ cloud, kernels }: SearchRow): Table {
  const nameOf = ({ queue, registerCap }: KernelSpeed): string => (registerCap ? `${queue}, ${registerCap}` : queue);
  const counts = [...new Set(kernels.map(({ neighbours }) => neighbours))];
  const names = [...new Set(kernels.map(nameOf))].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const cell = (name: string, count: number) =>
    cellOf(kernels.find((speed) => nameOf(speed) === name && speed.neighbours === count));
  return [
    [`Queue and register cap: ms in ${cloud}`, ...counts.map((count) => `K = ${count}`)],
    ...names.map((name) => [name, ...counts.map((count) => cell(name, count))]),
  ];
}

export function printPointsTables({ device, width, height, searches, showings }: PointsReport): void {
  const about = [
    ['Device', device.name],
    ['Image', `${width}x${height}`],
  ];
  const measured = [
    tableOf(SEARCH_COLUMNS, searches),
    ...searches.map(kernelTable),
    tableOf(SHOWING_COLUMNS, showings),
  ];
  printTables([about, ...measured.filter((table) => table.length > 1)]);
}
