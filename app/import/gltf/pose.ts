import type { Accessor, Primitive } from '@gltf-transform/core';
import { IDENTITY, fromColumnMajor, multiply } from '../../document/affine';
import { transformDirection, transformNormal, transformPoint } from '../../document/affine';
import type { Affine, Vec3 } from '../../document/vector';
import { normalize } from '../../document/vector-math';
import type { MeshPart } from '../mesh/mesh-part';
import { toFloats } from './accessors';
import type { Gltf } from './schema';

/** How one node deforms its mesh. */
export interface Pose {
  morphWeights: number[];
  /** For each joint, from the mesh's space to the file's. */
  joints: Affine[] | null;
}

export function jointTransforms(
  skin: Gltf['skins'][number],
  world: Map<number, Affine>,
  accessors: Accessor[],
): Affine[] {
  const binds = skin.inverseBindMatrices === undefined ? null : toFloats(accessors[skin.inverseBindMatrices]);
  if (binds && binds.length < skin.joints.length * 16) throw new Error('a skin has fewer bind matrices than joints');
  return skin.joints.map((node, joint) =>
    multiply(world.get(node) ?? IDENTITY, binds ? fromColumnMajor(binds.subarray(joint * 16)) : IDENTITY),
  );
}

/** Adds the weighted morph targets to an attribute's values. A tangent's target has no fourth component. */
export function morphed(values: Float32Array, semantic: string, primitive: Primitive, weights: number[]): Float32Array {
  const count = primitive.getAttribute(semantic)?.getCount() ?? 0;
  const size = values.length / count;
  let result = values;
  primitive.listTargets().forEach((target, index) => {
    const accessor = target.getAttribute(semantic);
    const weight = weights[index];
    if (!weight || accessor?.getCount() !== count) return;
    if (result === values) result = values.slice();
    const offsets = toFloats(accessor);
    const offsetSize = accessor.getElementSize();
    for (let vertex = 0; vertex < count; vertex++) {
      for (let k = 0; k < Math.min(size, offsetSize); k++)
        result[vertex * size + k] += weight * offsets[vertex * offsetSize + k];
    }
  });
  return result;
}

function influenceSets(primitive: Primitive): { joints: Float32Array; weights: Float32Array }[] {
  const sets = [];
  for (let set = 0; ; set++) {
    const joints = primitive.getAttribute(`JOINTS_${set}`);
    const weights = primitive.getAttribute(`WEIGHTS_${set}`);
    if (!joints || !weights) return sets;
    sets.push({ joints: toFloats(joints), weights: toFloats(weights) });
  }
}

export const hasJoints = (primitive: Primitive): boolean => primitive.getAttribute('JOINTS_0') !== null;

const vectorAt = (values: ArrayLike<number>, at: number): Vec3 => [values[at], values[at + 1], values[at + 2]];

/** Linear blend skinning, into the file's coordinates. Weights are normalised, and a vertex with none stays put. */
export function skinned(part: MeshPart, primitive: Primitive, jointMatrices: Affine[]): MeshPart {
  const sets = influenceSets(primitive);
  const positions = new Float64Array(part.positions);
  const normals = part.attributes.normals?.slice();
  const tangents = part.attributes.tangents?.slice();
  const blend = IDENTITY.slice();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    let total = 0;
    blend.fill(0);
    for (const { joints, weights } of sets) {
      for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
        const matrix = jointMatrices.at(joints[at]);
        if (!matrix || !(weights[at] > 0)) continue;
        for (let k = 0; k < blend.length; k++) blend[k] += weights[at] * matrix[k];
        total += weights[at];
      }
    }
    if (total === 0) continue;
    for (let k = 0; k < blend.length; k++) blend[k] /= total;
    positions.set(transformPoint(blend, vectorAt(positions, vertex * 3)), vertex * 3);
    normals?.set(transformNormal(blend, vectorAt(normals, vertex * 3)), vertex * 3);
    tangents?.set(normalize(transformDirection(blend, vectorAt(tangents, vertex * 4))), vertex * 4);
  }
  return { ...part, positions, attributes: { ...part.attributes, normals, tangents } };
}
