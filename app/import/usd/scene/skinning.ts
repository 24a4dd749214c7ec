// Poses a mesh by UsdSkel's linear blend skinning.
import { IDENTITY, multiply } from '../../../document/affine';
import type { Affine } from '../../../document/vector';
import { SkinBlend } from '../../pose/skin-blend';
import type { Report } from '../../report';
import type { Prim } from '../compose/prim';
import { weightedShapes, withBlendShapes } from './blend-shapes';
import { interpolationOf, primvarOwner } from './primvars';
import { boundTo, skinningTransforms } from './skeleton';
import type { Surface } from './surface';
import { matrixAt } from './transforms';

const [JOINT_INDICES, JOINT_WEIGHTS] = ['primvars:skel:jointIndices', 'primvars:skel:jointWeights'];
const BIND_TRANSFORM = 'primvars:skel:geomBindTransform';
const SKINNING_METHOD = 'primvars:skel:skinningMethod';

export interface Pose {
  /** Equal where the pose is. */
  key: string;
  /** The skeleton, in whose space a skinned mesh lies. */
  space?: Prim;
  deform: (surface: Surface) => Surface;
}

/** `owner` has the joint indices. */
function skin(surface: Surface, mesh: Prim, owner: Prim, skinning: Map<string, Affine>): Surface {
  const written = primvarOwner(mesh, BIND_TRANSFORM)?.numbers(BIND_TRANSFORM);
  const bind = written?.length === 16 ? matrixAt(written) : IDENTITY;
  const names = mesh.closest((prim) => prim.has('skel:joints'))?.texts('skel:joints') ?? [...skinning.keys()];
  const joints = names.map((name) => multiply(skinning.get(name) ?? IDENTITY, bind));
  const indices = owner.numbers(JOINT_INDICES) ?? [];
  const weights = primvarOwner(mesh, JOINT_WEIGHTS)?.numbers(JOINT_WEIGHTS) ?? [];
  const influences = Number(owner.metadata(JOINT_INDICES, 'elementSize') ?? 1);
  const stride = interpolationOf(owner, JOINT_INDICES) === 'constant' ? 0 : influences;

  const positions = new Float64Array(surface.positions);
  const blend = new SkinBlend(positions.length / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const end = Math.min(vertex * stride + influences, indices.length);
    for (let at = Math.max(vertex * stride, 0); at < end; at++) {
      const joint = joints[indices[at]];
      if (joint) blend.add(vertex, joint, weights[at]);
    }
  }
  blend.movePositions(positions);
  return { ...surface, positions, normals: surface.normals && blend.turnedNormals(surface.normals, surface.corners) };
}

/** Undefined for a prim that no skeleton moves. */
export async function poseOf(mesh: Prim, report: Report): Promise<Pose | undefined> {
  if (!mesh.closest(({ typeName }) => typeName === 'SkelRoot')) return undefined;
  const skeleton = await boundTo(mesh, 'skel:skeleton');
  if (!skeleton) return undefined;
  const animation = await boundTo(skeleton, 'skel:animationSource');
  const shapes = await weightedShapes(mesh, animation);
  if (shapes.some(({ shape }) => shape.propertyNames().some((name) => name.startsWith('inbetweens:')))) {
    report.add('ignored', mesh.subject('mesh'), 'the in-betweens of its blend shapes are not applied');
  }
  const owner = primvarOwner(mesh, JOINT_INDICES);
  const skinning = owner && skinningTransforms(skeleton, animation);
  if (skinning === null) {
    report.add(
      'ignored',
      mesh.subject('mesh'),
      'shown as it was bound, since its skeleton lacks transforms for its joints',
    );
  }
  if (primvarOwner(mesh, SKINNING_METHOD)?.text(SKINNING_METHOD) === 'dualQuaternion') {
    report.add('ignored', mesh.subject('mesh'), 'its dual quaternion skinning is shown as linear');
  }
  return {
    key: [mesh.key, skeleton.key, animation?.key, owner?.key].join(' '),
    space: skinning ? skeleton : undefined,
    deform: (rest) => {
      const shaped = shapes.length > 0 ? { ...rest, positions: withBlendShapes(rest.positions, shapes) } : rest;
      return owner && skinning ? skin(shaped, mesh, owner, skinning) : shaped;
    },
  };
}
