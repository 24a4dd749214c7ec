import { IDENTITY } from '../../document/affine';
import { LIMITS, checkLimit } from '../limits';
import type { Placement } from '../scene-builder';
import { childId } from '../strands/child-id';
import { copyCount, instancingOf, placementsOf } from './instancing';
import type { PlacedNode } from './node-tree';
import type { Reading } from './reading';
import type { GltfPrimitive } from './schema';
import { jointMatrices } from './skinning';

/** How a node deforms its mesh. */
export interface Pose {
  morphWeights: number[];
  /** As `jointMatrices` gives them. */
  joints?: Float64Array;
}

/** A mesh in one pose, and everywhere that it stands so. */
export interface MeshUse {
  name: string;
  primitives: GltfPrimitive[];
  pose: Pose;
  placements: Placement[];
}

/** Groups the visible nodes by mesh and pose, so that each group is stored once. */
export async function meshUses(nodes: PlacedNode[], { gltf, accessors }: Reading): Promise<MeshUse[]> {
  const hasJoints = gltf.meshes.map(({ primitives }) => primitives.some(({ attributes }) => 'JOINTS_0' in attributes));
  const shown = nodes.flatMap((placed) => {
    const { mesh, skin } = placed.node;
    return mesh !== undefined && placed.visible ? { placed, mesh, skin: hasJoints[mesh] ? skin : undefined } : [];
  });
  const objects = shown.reduce((total, { placed }) => total + (copyCount(gltf, placed.node) ?? 1), 0);
  checkLimit(objects, LIMITS.instances, 'objects');
  const skins = await jointMatrices(gltf, [...new Set(shown.flatMap(({ skin }) => skin ?? []))], accessors);

  const uses = new Map<string, MeshUse>();
  await accessors.visit(
    shown,
    ({ placed }) => Object.values(instancingOf(placed.node)),
    ({ placed, mesh, skin }) => {
      const { name, primitives, weights } = gltf.meshes[mesh];
      const morphWeights = placed.node.weights ?? weights ?? [];
      const joints = skin === undefined ? undefined : skins.get(skin);
      const key = `${mesh} ${skin} ${morphWeights.join()}`;
      const use = uses.get(key) ?? {
        name: name || placed.id,
        primitives,
        pose: { morphWeights, joints },
        placements: [],
      };
      uses.set(key, use);
      // Its joints alone place a skinned mesh: the spec has the node's own transform ignored.
      const standing = joints ? { id: placed.id, transform: IDENTITY } : placed;
      for (const placement of placementsOf(gltf, placed.node, standing, accessors)) use.placements.push(placement);
    },
  );
  return [...uses.values()];
}

/** For points or lines that are not all of their mesh, and so are a child of its object. */
export function childPlacements({ placements }: MeshUse, kind: 'points' | 'lines', index: number): Placement[] {
  return placements.map(({ id, transform }) => ({ id: childId(id, kind, index), transform }));
}
