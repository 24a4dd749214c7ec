import type { TraversalResult } from '../../../document/traversal-result';
import { megabytes, rounded } from '../../figures';
import type { KernelFigures } from '../kernel-figures';
import type { EmptySceneMemory, RenderSpeed } from '../render-speed';
import { aboutTable, printTables, type BenchSubject, type Table } from '../tables';
import { traversalTable } from '../traversal-table';

export interface BenchReport extends BenchSubject {
  emptyScene?: EmptySceneMemory;
  render?: RenderSpeed[];
  traversal?: TraversalResult;
  kernels?: KernelFigures[];
}

function renderTable(speeds: RenderSpeed[]): Table {
  return [
    ['Launch budget, ms', 'Longest launch, ms', 'Samples/s', 'Mrays/s'],
    ...speeds.map((speed) => [
      speed.launchBudgetMs,
      rounded(speed.longestLaunchMs, 2),
      rounded(speed.samplesPerSecond, 2),
      rounded(speed.megaraysPerSecond, 1),
    ]),
  ];
}

function memoryTable({ uses, deviceBytes, driverBytes }: EmptySceneMemory): Table {
  const held = uses.filter((use) => use.deviceBytes > 0).map((use) => [use.use, megabytes(use.deviceBytes)]);
  const driver = driverBytes === null ? [] : [['by the driver', megabytes(driverBytes)]];
  return [['Empty scene', 'MB'], ...held, ['all', megabytes(deviceBytes)], ...driver];
}

export function printBenchTables(report: BenchReport): void {
  const { emptyScene, render, traversal } = report;
  const tables = [
    aboutTable(report),
    traversal && traversalTable(traversal),
    render && renderTable(render),
    emptyScene && memoryTable(emptyScene),
  ];
  printTables(tables.filter((table) => table !== undefined));
}
