import { compose, multiply } from './affine';
import type { Affine, Vec3 } from './vector';
import { normalize, scale } from './vector-math';

export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;
export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;

/** Anticlockwise, seen from the tip of `axis`. */
export function rotationAbout(axis: Vec3, degrees: number): Affine {
  const half = toRadians(degrees) / 2;
  return compose([0, 0, 0], [...scale(normalize(axis), Math.sin(half)), Math.cos(half)], [1, 1, 1]);
}

/** Turns about X, then Z, then Y. With the up axis last, a turn on the floor is always a change of Y alone. */
export function rotationOf([x, y, z]: Vec3): Affine {
  return multiply(rotationAbout([0, 1, 0], y), multiply(rotationAbout([0, 0, 1], z), rotationAbout([1, 0, 0], x)));
}

/** The other way round, in degrees. */
export function anglesOf(m: Affine): Vec3 {
  const level = Math.hypot(m[0], m[8]);
  const [x, y] = level > 1e-9 ? [Math.atan2(-m[6], m[5]), Math.atan2(-m[8], m[0])] : [0, Math.atan2(m[2], m[10])];
  return [toDegrees(x), toDegrees(y), toDegrees(Math.atan2(m[4], level))];
}
