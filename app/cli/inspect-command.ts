import type { Command } from 'commander';
import { boundsSize } from '../document/bounds';
import type { ModelInfo, Sourced } from '../document/model';
import { sentenceOf, type ReportKind } from '../document/report';
import type { Scene } from '../document/scene';
import { unitOf } from '../document/units';
import type { Vec3 } from '../document/vector';
import { loadScene } from './load-scene';
import { addModelOptions, FILE_HELP, type ModelFlags } from './options/model-options';
import { printJson, printTable } from './output';

const ORIGINS: Record<Sourced<unknown>['from'], string> = { file: 'as stated', guess: 'guessed', user: 'as given' };
const KINDS: Record<ReportKind, string> = {
  missing: 'Missing',
  ignored: 'Ignored',
  repaired: 'Repaired',
  assumed: 'Assumed',
};

/** Whole metres in full, for survey coordinates, and six figures otherwise. */
const figure = (value: number): number => Number(Math.abs(value) < 1000 ? value.toPrecision(6) : value.toFixed(3));
const figures = (vector: Vec3, separator: string): string => vector.map(figure).join(separator);

function rowsOf(model: ModelInfo): string[][] {
  const { upAxis, metresPerUnit: unit, scenes, shownScene, animations, variants, members } = model;
  const several = <T>(items: T[]): T[] => (items.length > 1 ? items : []);
  return [
    ['File', model.path],
    ['Format', model.format],
    ['Up', `${upAxis.value}, ${ORIGINS[upAxis.from]}`],
    ['Unit', `${unitOf(unit.value) ?? `${figure(unit.value)} m`}, ${ORIGINS[unit.from]}`],
    ...members.map((name, index) => ['Member', index === 0 ? `${name} (shown)` : name]),
    ...several(scenes).map((name, index) => [`Scene ${index}`, index === shownScene ? `${name} (shown)` : name]),
    ...animations.map(({ name, start, end }, index) => [
      `Animation ${index}`,
      `${name}, ${figure(start)} to ${figure(end)} s`,
    ]),
    ...variants.map((name) => ['Variant', name]),
  ];
}

function printSummary(scene: Scene): void {
  const { counts, fileBounds } = scene;
  printTable([
    ...scene.models.flatMap(rowsOf),
    ['Triangles', counts.triangles],
    ...(counts.points > 0 ? [['Points', counts.points]] : []),
    ...(counts.curves > 0 ? [['Strands', counts.curves]] : []),
    ...(counts.voxels ? [['Voxels', counts.voxels]] : []),
    ['Objects', scene.instances.length],
    ['Meshes', scene.meshes.length],
    ['Materials', scene.materials.length],
    ['Textures', scene.textures.length],
    ['Lights', scene.lights?.length ?? 0],
    ['Cameras', scene.cameras.length],
    ['Size', `${figures(boundsSize(scene.bounds), ' x ')} m`],
    ['Bounds', `${figures(fileBounds.min, ',')} to ${figures(fileBounds.max, ',')}`],
    ...scene.report.map((entry) => [KINDS[entry.kind], sentenceOf(entry)]),
  ]);
}

export function addInspectCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('report what a file holds, and what was repaired or left out')
    .argument('<file>', FILE_HELP)
    .option('--json', 'print JSON');
  addModelOptions(command).action(async (file: string, flags: ModelFlags & { json?: boolean }) => {
    const scene = await loadScene(file, flags);
    const { counts, fileBounds: bounds, warnings, models, report } = scene;
    if (flags.json) printJson({ ...counts, bounds, warnings, models, report });
    else printSummary(scene);
  });
}
