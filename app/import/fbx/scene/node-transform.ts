import { compose, multiply, transformDirection } from '../../../document/affine';
import type { Affine, Vec3 } from '../../../document/vector';
import { add, subtract, times } from '../../../document/vector-math';
import type { Properties } from './properties';
import { fromDegrees } from './rotation';

const ZERO: Vec3 = [0, 0, 0];
const ONE: Vec3 = [1, 1, 1];

/** InheritType. With the third, 1, a node takes its parent's whole matrix. */
const SCALE_ALONG_OWN_AXES = 0;
const WITHOUT_PARENT_SCALE = 2;

/** Where a node stands, with what its children need to inherit in each way. */
export interface Frame {
  world: Affine;
  /** `world` without `scale`. */
  unscaled: Affine;
  scale: Vec3;
  /** The part of `scale` that came from above. */
  inheritedScale: Vec3;
}

export const rootFrame = (world: Affine): Frame => ({ world, unscaled: world, scale: ONE, inheritedScale: ONE });

function localRotation(properties: Properties): number[] {
  const degrees = properties.vector('Lcl Rotation');
  const isActive = properties.flag('RotationActive', true) && !properties.flag('RotationSpaceForLimitOnly', false);
  if (!isActive) return fromDegrees(degrees).toArray();
  return fromDegrees(properties.vector('PreRotation'))
    .multiply(fromDegrees(degrees, properties.number('RotationOrder')))
    .multiply(fromDegrees(properties.vector('PostRotation')).invert())
    .toArray();
}

/** T Roffset Rpivot Rpre R Rpost⁻¹ Rpivot⁻¹ Soffset Spivot S Spivot⁻¹, with all the pivots gathered in one offset. */
function localTransform(properties: Properties): { offset: Vec3; rotation: number[]; scale: Vec3 } {
  const vector = (name: string): Vec3 => properties.vector(name) ?? ZERO;
  const rotation = localRotation(properties);
  const scale = properties.vector('Lcl Scaling') ?? ONE;
  const [scalingPivot, rotationPivot] = [vector('ScalingPivot'), vector('RotationPivot')];
  const scaled = add(vector('ScalingOffset'), subtract(scalingPivot, times(scale, scalingPivot)));
  const turned = transformDirection(compose(ZERO, rotation, ONE), subtract(scaled, rotationPivot));
  const offset = [rotationPivot, vector('RotationOffset'), vector('Lcl Translation')].reduce(add, turned);
  return { offset, rotation, scale };
}

export function childFrame(parent: Frame, properties: Properties): Frame {
  const { offset, rotation, scale: ownScale } = localTransform(properties);
  const inheritType = properties.number('InheritType');
  const isPlain = inheritType !== SCALE_ALONG_OWN_AXES && inheritType !== WITHOUT_PARENT_SCALE;
  const inheritedScale = isPlain ? ONE : inheritType === SCALE_ALONG_OWN_AXES ? parent.scale : parent.inheritedScale;
  const unscaled = isPlain
    ? multiply(parent.world, compose(offset, rotation, ONE))
    : multiply(parent.unscaled, compose(times(offset, parent.scale), rotation, ONE));
  const scale = times(ownScale, inheritedScale);
  return { world: multiply(unscaled, compose(ZERO, [0, 0, 0, 1], scale)), unscaled, scale, inheritedScale };
}

/** Moves a node's own mesh, and not its children. */
export function geometricTransform(properties: Properties): Affine {
  return compose(
    properties.vector('GeometricTranslation') ?? ZERO,
    fromDegrees(properties.vector('GeometricRotation')).toArray(),
    properties.vector('GeometricScaling') ?? ONE,
  );
}
