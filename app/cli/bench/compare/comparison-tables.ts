import { fourDigits, rounded } from '../../figures';
import { printTables, type Table } from '../tables';
import type { Change, Comparison, KernelState } from './compare-reports';

const percent = (share: number): string => `${rounded(100 * share, 1)}%`;

const KERNEL_COLUMNS: [title: string, field: keyof KernelState, format: (value: number) => string][] = [
  ['ms a sample', 'msPerSample', (ms) => ms.toPrecision(3)],
  ['Registers', 'registers', String],
  ['Frame, bytes', 'frameBytes', String],
  ['Occupancy', 'occupancy', percent],
];

function changeTables(title: string, changes: Change[]): Table[] {
  const rows = changes.map(({ measure, old, now, gain }) => [
    ...[measure, fourDigits(old), fourDigits(now)],
    rounded(100 * Math.abs(gain), 1),
  ]);
  return rows.length === 0 ? [] : [[[title, 'Old', 'Now', 'By, %'], ...rows]];
}

function kernelTable(kernels: Comparison['kernels']): Table {
  if (kernels.length === 0) return [['No kernel is known to have changed its registers, frame or occupancy.']];
  const rows = kernels.map(({ name, old, now }) => [
    name,
    ...KERNEL_COLUMNS.map(([, field, format]) => {
      const [before, after] = [old[field], now[field]].map((value) => (value === null ? '-' : format(value)));
      return before === after ? after : `${before} -> ${after}`;
    }),
  ]);
  return [['Kernel', ...KERNEL_COLUMNS.map(([title]) => title)], ...rows];
}

export function printComparison(file: string, comparison: Comparison): void {
  const { threshold, caveats, compared, regressed, improved, kernels } = comparison;
  const verdict =
    compared === 0
      ? `This run and ${file} have no measure in common.`
      : `Against ${file}, ${regressed.length} of ${compared} measures regressed by more than ${percent(threshold)}.`;
  process.stdout.write('\n');
  printTables([
    [verdict, ...caveats].map((line) => [line]),
    ...changeTables('Regressed', regressed),
    kernelTable(kernels),
    ...changeTables('Improved', improved),
  ]);
}
