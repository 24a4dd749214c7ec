import type { DeviceInfo, TracerStats } from '../document/stats';
import type { TraversalResult } from '../document/traversal-result';
import type { RenderSpeed } from './bench-render';
import { printTable } from './output';

export interface BenchReport {
  device: DeviceInfo;
  scene: { file: string; triangles: number; width: number; height: number; bounces: number };
  emptyScene?: TracerStats['memory'];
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

function memoryTable({ uses, deviceBytes }: TracerStats['memory']): Table {
  const held = uses.filter((use) => use.deviceBytes > 0).map((use) => [use.use, megabytes(use.deviceBytes)]);
  return [['Empty scene', 'MB'], ...held, ['all', megabytes(deviceBytes)]];
}

export function printTables(tables: Table[]): void {
  tables.forEach((table, index) => {
    if (index > 0) process.stdout.write('\n');
    printTable(table);
  });
}

export function printBenchTables({ device, scene, emptyScene, render, traversal }: BenchReport): void {
  const about = [
    ['Device', device.name],
    ['Scene', `${scene.file}, ${scene.triangles.toLocaleString('en')} triangles`],
    ['Image', `${scene.width}x${scene.height}, ${scene.bounces} bounces`],
  ];
  const tables = [
    about,
    traversal && traversalTable(traversal),
    render && renderTable(render),
    emptyScene && memoryTable(emptyScene),
  ];
  printTables(tables.filter((table) => table !== undefined));
}
