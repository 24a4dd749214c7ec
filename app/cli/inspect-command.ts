import type { Command } from 'commander';
import { boundsSize } from '../document/bounds';
import type { Scene } from '../document/scene';
import type { Vec3 } from '../document/vector';
import { loadScene } from './load-scene';
import { printJson, printTable } from './output';

/** Whole metres in full, for survey coordinates, and six figures otherwise. */
const figure = (value: number): number => Number(Math.abs(value) < 1000 ? value.toPrecision(6) : value.toFixed(3));
const figures = (vector: Vec3, separator: string): string => vector.map(figure).join(separator);

function printSummary(scene: Scene): void {
  const { counts, fileBounds } = scene;
  printTable([
    ['File', scene.source],
    ['Triangles', counts.triangles],
    ['Objects', scene.instances.length],
    ['Meshes', scene.meshes.length],
    ['Materials', scene.materials.length],
    ['Textures', scene.textures.length],
    ['Cameras', scene.cameras.length],
    ['Size', `${figures(boundsSize(fileBounds), ' x ')} m`],
    ['Bounds', `${figures(fileBounds.min, ',')} to ${figures(fileBounds.max, ',')}`],
    ...scene.warnings.map((text) => ['Warning', text]),
  ]);
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('report what a file holds, and what was repaired or left out')
    .argument('<file>', 'a .gltf or .glb file, or a .zip that holds one')
    .option('--json', 'print JSON')
    .action(async (file: string, { json }: { json?: boolean }) => {
      const scene = await loadScene(file);
      if (json) printJson({ ...scene.counts, bounds: scene.fileBounds, warnings: scene.warnings });
      else printSummary(scene);
    });
}
