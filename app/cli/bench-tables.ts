import type { DeviceInfo } from '../document/stats';
import type { TraversalResult } from '../document/traversal-result';
import type { EmptySceneMemory, RenderSpeed } from './bench-render';
import { printTable } from './output';

export interface BenchSubject {
  device: DeviceInfo;
  scene: { file: string; triangles: number; width: number; height: number; bounces: number };
}

export interface BenchReport extends BenchSubject {
  emptyScene?: EmptySceneMemory;
  render?: RenderSpeed[];
  traversal?: TraversalResult;
}

export type Table = (string | number)[][];

export const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
export const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20, 1);

function traversalTable({ rays }: TraversalResult): Table {
  const speedRows = rays[0].kernels.map(({ name }, row) => [
    name,
    ...rays.map(({ kernels }) => Number(kernels[row].megaraysPerSecond.toPrecision(4))),
  ]);
  return [
    ['Mrays/s', ...rays.map(({ kind }) => kind)],
    ...speedRows,
    ['stackless / best stack', ...rays.map(({ ratio }) => rounded(ratio, 2))],
    ['hits that differ', ...rays.map(({ kernels }) => Math.max(...kernels.map(({ differences }) => differences)))],
  ];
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

export function printTables(tables: Table[]): void {
  tables.forEach((table, index) => {
    if (index > 0) process.stdout.write('\n');
    printTable(table);
  });
}

export function aboutTable({ device, scene }: BenchSubject): Table {
  return [
    ['Device', device.name],
    ['Scene', `${scene.file}, ${scene.triangles.toLocaleString('en')} triangles`],
    ['Image', `${scene.width}x${scene.height}, ${scene.bounces} bounces`],
  ];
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
