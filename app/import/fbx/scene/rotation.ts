import { Euler, type EulerOrder } from 'three/src/math/Euler.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import type { Vec3 } from '../../../document/vector';
import { scale } from '../../../document/vector-math';

/** By RotationOrder. FBX names the axis that turns first, and three names it last: FBX's XYZ is three's ZYX. */
const ORDERS: EulerOrder[] = ['ZYX', 'YZX', 'XZY', 'ZXY', 'YXZ', 'XYZ'];
const RADIANS_PER_DEGREE = Math.PI / 180;

const orderOf = (rotationOrder: number): EulerOrder => ORDERS[rotationOrder] ?? ORDERS[0];

export function fromDegrees(degrees: Vec3 = [0, 0, 0], rotationOrder = 0): Quaternion {
  return new Quaternion().setFromEuler(new Euler(...scale(degrees, RADIANS_PER_DEGREE), orderOf(rotationOrder)));
}

export function toDegrees(rotation: Quaternion, rotationOrder: number): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(rotation, orderOf(rotationOrder));
  return scale([x, y, z], 1 / RADIANS_PER_DEGREE);
}
