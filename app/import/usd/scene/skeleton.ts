// The pose of a UsdSkel skeleton.
import { compose, invert, multiply } from '../../../document/affine';
import type { Affine } from '../../../document/vector';
import type { Prim } from '../compose/prim';
import { matrixAt } from './transforms';

/** What a `skel:` relationship names, on the prim or on its nearest ancestor that has it. */
export async function boundTo(prim: Prim, relationship: string): Promise<Prim | undefined> {
  return prim.closest((owner) => owner.targets(relationship).length > 0)?.target(relationship);
}

/** By joint, in its parent's space. */
function animatedTransforms(animation: Prim | undefined): Map<string, Affine> {
  const joints = animation?.texts('joints') ?? [];
  const [offsets, turns, scales] = ['translations', 'rotations', 'scales'].map((name) => animation?.numbers(name));
  const count = joints.length;
  if (offsets?.length !== 3 * count || turns?.length !== 4 * count || scales?.length !== 3 * count) return new Map();
  return new Map(
    joints.map((joint, i) => [
      joint,
      compose(offsets.subarray(3 * i, 3 * i + 3), turns.subarray(4 * i, 4 * i + 4), scales.subarray(3 * i, 3 * i + 3)),
    ]),
  );
}

/** For each joint, from the world as it was bound into the posed skeleton's space. Null if a joint lacks a transform. */
export function skinningTransforms(skeleton: Prim, animation: Prim | undefined): Map<string, Affine> | null {
  const joints = skeleton.texts('joints') ?? [];
  const [bound, rest] = ['bindTransforms', 'restTransforms'].map((name) => skeleton.numbers(name));
  if (bound?.length !== 16 * joints.length) return null;
  const animated = animatedTransforms(animation);
  const posed = new Map<string, Affine>();
  const skinning = new Map<string, Affine>();
  for (const [index, joint] of joints.entries()) {
    const local = animated.get(joint) ?? (rest?.length === bound.length ? matrixAt(rest, index) : null);
    if (!local) return null;
    // Joints are named by paths and come after their parents. A path may skip levels that are no joints.
    let parent: Affine | undefined;
    for (let end = joint.lastIndexOf('/'); end > 0 && !parent; end = joint.lastIndexOf('/', end - 1)) {
      parent = posed.get(joint.slice(0, end));
    }
    const pose = parent ? multiply(parent, local) : local;
    posed.set(joint, pose);
    skinning.set(joint, multiply(pose, invert(matrixAt(bound, index))));
  }
  return skinning;
}
