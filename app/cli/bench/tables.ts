import type { DeviceInfo } from '../../document/stats';
import { printTable } from '../output';

export interface BenchSubject {
  device: DeviceInfo;
  scene: { file: string; triangles: number; width: number; height: number; bounces: number };
}

export type Table = (string | number)[][];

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
