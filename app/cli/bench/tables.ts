import type { DeviceInfo } from '../../document/stats';
import { differencesOf, geometricMean, ratioTo, type TraversalResult } from '../../document/traversal-result';
import { printTable } from '../output';
import type { KernelFigures } from './kernel-figures';
import type { EmptySceneMemory, RenderSpeed } from './render-speed';

export interface BenchSubject {
  device: DeviceInfo;
  scene: { file: string; triangles: number; width: number; height: number; bounces: number };
}

export interface BenchReport extends BenchSubject {
  emptyScene?: EmptySceneMemory;
  render?: RenderSpeed[];
  traversal?: TraversalResult;
  kernels?: KernelFigures[];
}

export type Table = (string | number)[][];

export const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
export const megabytes = (bytes: number): number => rounded(bytes / 2 ** 20, 1);

const withMean = (values: number[]): number[] => [...values, geometricMean(values)];

export function ratioRow(title: string, ratios: number[]): Table[number] {
  return [title, ...withMean(ratios).map((ratio) => rounded(ratio, 2))];
}

export function traversalTable({ rays }: TraversalResult, title = 'Mrays/s'): Table {
  const speedRows = rays[0].kernels.map(({ name }, row) => {
    const speeds = withMean(rays.map(({ kernels }) => kernels[row].megaraysPerSecond));
    return [name, ...speeds.map((speed) => Number(speed.toPrecision(4)))];
  });
  const overStack = rays.map(({ ratio }) => ratio);
  const overEmbree = rays.flatMap((speeds) => ratioTo(speeds, 'embree') ?? []);
  const differing = rays.map((speeds) => Math.max(...differencesOf(speeds)));
  return [
    [title, ...rays.map(({ kind }) => kind), 'mean'],
    ...speedRows,
    ratioRow('stackless / best stack', overStack),
    ...(overEmbree.length > 0 ? [ratioRow('stackless / Embree', overEmbree)] : []),
    ['hits that differ', ...differing, '-'],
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
