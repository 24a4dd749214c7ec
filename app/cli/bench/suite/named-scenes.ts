// Sponza and the dragon, as other tracers' figures were measured on them. Points are in the files' own coordinates.
import { IDENTITY, invert, multiply } from '../../../document/affine';
import type { Scene } from '../../../document/scene';
import { fileToScene } from '../../../document/scene-space';
import { loadScene } from '../../load-scene';
import { cameraAt } from '../scene-parts';
import { floorAt, type Part, type SuiteScene } from './suite-scene';

const DRAGON_SCALE = 10;
const DRAGON_FLOOR_SIDE = 8;

export const SPONZA_CAMERA = cameraAt([-10, 2, -0.3], [10, 4, -0.3]);

export async function loadTriangles(file: string): Promise<Scene> {
  const scene = await loadScene(file);
  if (scene.counts.triangles === 0) throw new Error(`${file} has no triangles to trace`);
  return scene;
}

/** In the file's order, which numbers the triangles. */
function partsOf(scene: Scene, scale: number): Part[] {
  const enlarge = IDENTITY.map((entry) => entry * scale);
  const placement = multiply(enlarge, invert(fileToScene(scene)));
  const parts = new Map(scene.meshes.map((mesh): [string, Part] => [mesh.id, { mesh, transforms: [] }]));
  for (const { mesh, transform } of scene.instances) parts.get(mesh)?.transforms.push(multiply(placement, transform));
  return [...parts.values()];
}

export async function sponza(file: string): Promise<SuiteScene> {
  const scene = await loadTriangles(file);
  return {
    parts: partsOf(scene, 1),
    triangles: scene.counts.triangles,
    camera: SPONZA_CAMERA,
    light: { centre: [0, 11, -0.3], side: 2 },
  };
}

export async function dragon(file: string, folder: string): Promise<SuiteScene> {
  const scene = await loadTriangles(file);
  const floor = await floorAt(folder, DRAGON_SCALE * scene.fileBounds.min[1], DRAGON_FLOOR_SIDE);
  return {
    parts: [...partsOf(scene, DRAGON_SCALE), floor],
    triangles: scene.counts.triangles,
    camera: cameraAt([0, 1.5, 1.7], [0, 1.15, 0]),
    light: { centre: [2, 5, 2], side: 2 },
  };
}
