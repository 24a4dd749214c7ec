import type { Vec3 } from '../../../document/vector';
import type { Properties } from '../scene/properties';
import { fromDegrees, toDegrees } from '../scene/rotation';

/** BlendMode. */
const ADDITIVE = 0;
const OVERRIDE = 1;

const signedPower = (value: number, power: number): number => Math.sign(value) * Math.abs(value) ** power;

/** The value of a property once an animation layer has laid `value` over what `target` has so far. */
export function blended(target: Properties, property: string, value: Vec3, layer: Properties): Vec3 {
  const mode = layer.number('BlendMode') ?? ADDITIVE;
  if (mode === OVERRIDE) return value;
  const weight = (layer.number('Weight') ?? 100) / 100;
  const kept = mode === ADDITIVE ? 1 : 1 - weight;
  const below = target.vector(property) ?? (property === 'Lcl Scaling' ? [1, 1, 1] : [0, 0, 0]);
  const each = (blend: (a: number, b: number) => number) => below.map((a, axis) => blend(a, value[axis])) as Vec3;

  if (property === 'Lcl Scaling' && !layer.flag('ScaleAccumulationMode', false)) {
    return each((a, b) => signedPower(a, kept) * signedPower(b, weight));
  }
  if (property === 'Lcl Rotation' && !layer.flag('RotationAccumulationMode', false)) {
    const order = target.number('RotationOrder') ?? 0;
    const [a, b] = [below, value].map((degrees) => fromDegrees(degrees, order));
    return toDegrees(mode === ADDITIVE ? a.multiply(fromDegrees().slerp(b, weight)) : a.slerp(b, weight), order);
  }
  return each((a, b) => a * kept + b * weight);
}
