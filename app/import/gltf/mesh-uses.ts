import type { Mesh, Root } from '@gltf-transform/core';
import { IDENTITY } from '../../document/affine';
import { LIMITS, checkLimit } from '../limits';
import { once } from '../once';
import type { Placement } from '../scene-builder';
import { placementCount, placementsOf, worldTransforms, type PlacedNode } from './node-tree';
import { hasJoints, jointTransforms, type Pose } from './pose';
import type { Gltf } from './schema';

/** A mesh in one pose, and everywhere that it stands so. */
export interface MeshUse {
  name: string;
  mesh: Mesh;
  pose: Pose;
  placements: Placement[];
}

/** Groups the visible nodes by mesh and pose, so that each group is stored once. */
export function meshUses(gltf: Gltf, root: Root, nodes: PlacedNode[]): MeshUse[] {
  const meshes = root.listMeshes();
  const accessors = root.listAccessors();
  const world = once(() => worldTransforms(gltf));
  const uses = new Map<string, MeshUse>();
  let objects = 0;
  for (const placed of nodes) {
    const { node } = placed;
    if (node.mesh === undefined || !placed.visible) continue;
    objects += placementCount(placed, accessors);
    checkLimit(objects, LIMITS.instances, 'objects or more');
    const mesh = meshes[node.mesh];
    const morphWeights = node.weights ?? mesh.getWeights();
    const skin = node.skin !== undefined && mesh.listPrimitives().some(hasJoints) ? gltf.skins[node.skin] : null;
    const key = JSON.stringify([node.mesh, morphWeights, skin && node.skin]);
    const use = uses.get(key) ?? {
      name: mesh.getName() || placed.id,
      mesh,
      pose: { morphWeights, joints: skin && jointTransforms(skin, world(), accessors) },
      placements: [],
    };
    uses.set(key, use);
    // Its joints alone place a skinned mesh: the spec has the node's own transform ignored.
    const standing = skin ? { ...placed, transform: IDENTITY } : placed;
    for (const placement of placementsOf(standing, accessors)) use.placements.push(placement);
  }
  return [...uses.values()];
}
