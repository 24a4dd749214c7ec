// Scenes of unit cubes, for tests of edits.
import { compose, translation } from '../affine';
import { PLAIN_VALUES, type Material } from '../material';
import type { CloudInfo } from '../points';
import type { Instance, Scene } from '../scene';
import type { Vec3 } from '../vector';

export const materialNamed = (id: string, more: Partial<Material> = {}): Material => ({
  id,
  name: id,
  ...PLAIN_VALUES,
  textures: {},
  ...more,
});

/** A cube at each path, in the materials "wood" and "steel". */
export function cubes(centers: [string, Vec3][], more: Partial<Scene> = {}): Scene {
  return {
    meshes: [
      { id: 'cube', file: 'cube.mesh', bounds: { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] }, hasUvs: true },
    ],
    ...{ textures: [], materials: ['wood', 'steel'].map((id) => materialNamed(id)), origin: [0, 0, 0] },
    instances: centers.map(([id, center]) => ({
      id,
      mesh: 'cube',
      materials: ['wood', 'steel'],
      transform: translation(center),
    })),
    ...more,
  } as Scene;
}

/** One cloud called "scan", in the material "wood". Its points have only what `has` says. */
export function cloudScene(has: Partial<CloudInfo> = {}): Scene {
  const scene = cubes([['scan', [0, 0, 0]]]);
  const cloud = { points: 8, hasColors: false, hasClasses: false, hasNormals: false, hasIntensities: false, ...has };
  return {
    ...scene,
    meshes: [{ ...scene.meshes[0], hasUvs: false, cloud }],
    instances: [{ ...scene.instances[0], materials: ['wood'] }],
  };
}

/** A cube of "skin" that is 2 m wide, strands of "fur", and a hot volume of "smoke". */
export function mixedScene(): Scene {
  const [cube] = cubes([]).meshes;
  const placed = (mesh: string, material: string): Instance => ({
    ...{ id: mesh, mesh, materials: [material] },
    transform: compose([0, 0, 0], [0, 0, 0, 1], [2, 1, 1]),
  });
  return cubes([], {
    meshes: [
      cube,
      { ...cube, id: 'tuft', strands: { count: 3, segments: 9 } },
      { ...cube, id: 'plume', volume: { voxels: 512, hasHeat: true } },
    ],
    materials: ['skin', 'fur', 'smoke'].map((id) => materialNamed(id)),
    instances: [placed('cube', 'skin'), placed('tuft', 'fur'), placed('plume', 'smoke')],
  });
}
