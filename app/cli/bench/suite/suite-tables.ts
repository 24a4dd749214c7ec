import { hundredths, rounded } from '../../figures';
import { tableOf, type Columns } from '../columns';
import { printTables, type Table } from '../tables';
import { ratioRow, traversalTable } from '../traversal-table';
import { summaryOf, type SceneRow, type SuiteReport } from './suite-report';

function bytesATriangle({ traversal: { triangles } }: SceneRow, bytes?: number): number | null {
  return bytes === undefined || !triangles ? null : rounded(bytes / triangles, 1);
}

const TREE_COLUMNS: Columns<SceneRow> = {
  Scene: ({ name }) => name,
  Triangles: ({ triangles }) => triangles,
  Instances: ({ instances }) => instances,
  'Build, ms': ({ traversal }) => rounded(traversal.buildMs, 1),
  'Bytes a triangle': (row) => bytesATriangle(row, row.traversal.treeBytes),
  'In the compact layout': (row) => bytesATriangle(row, row.traversal.compactBytes),
};

function sceneTable({ name, traversal, quoted }: SceneRow): Table {
  const table = traversalTable(traversal, `${name}, Mrays/s`);
  if (!quoted) return table;
  const speeds = quoted.optix.map(({ megaraysPerSecond }) => megaraysPerSecond);
  const ratios = quoted.optix.map(({ ratio }) => ratio);
  return [...table, ['OptiX (quoted)', ...speeds, '-'], ratioRow('stackless / OptiX (quoted)', ratios)];
}

function summaryTable({ scenes, summary }: SuiteReport): Table {
  const rows = [...scenes.map((scene) => ({ name: scene.name, ...summaryOf([scene]) })), { name: 'all', ...summary }];
  const columns: Columns<(typeof rows)[number]> = {
    'Stackless over': ({ name }) => name,
    'Best stack': ({ bestStack }) => rounded(bestStack, 2),
    ...(summary.embree !== undefined && { Embree: ({ embree }) => hundredths(embree) }),
    ...(summary.quotedOptix !== undefined && { 'OptiX (quoted)': ({ quotedOptix }) => hundredths(quotedOptix) }),
    'Hits that differ': ({ differences }) => differences,
  };
  return tableOf(columns, rows);
}

function floorTables(scenes: SceneRow[]): Table[] {
  if (scenes.every(({ quoted }) => !quoted)) return [];
  const rows = scenes.flatMap(({ name, quoted }) =>
    (quoted?.underFloor ?? []).map(({ kernel, kind, megaraysPerSecond, floor }) => [
      `${name}, ${kind}, ${kernel}`,
      Math.round(megaraysPerSecond),
      floor,
    ]),
  );
  if (rows.length === 0) return [[['No kernel is under its quoted floor.']]];
  return [[['Under its quoted floor', 'Mrays/s', 'Floor'], ...rows]];
}

export function printSuiteTables(report: SuiteReport): void {
  const { device, workload, scenes } = report;
  const vectors = scenes[0].traversal.vectors;
  const about = [
    ['Device', device.kind === 'cpu' && vectors ? `${device.name}, with ${vectors}` : device.name],
    ['Rays', `${workload.width}x${workload.height}, ${workload.raysPerPixel} a pixel`],
    ['Means', 'geometric'],
  ];
  printTables([
    about,
    ...scenes.map(sceneTable),
    tableOf(TREE_COLUMNS, scenes),
    summaryTable(report),
    ...floorTables(scenes),
  ]);
}
