import type { Affine, Vec3 } from './vector';
import { cross, dot, normalize, scale } from './vector-math';

export const IDENTITY: Affine = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

export const translation = ([x, y, z]: Vec3): Affine => [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z];

/** From a 4 x 4 matrix stored column by column, as glTF and three store it. */
export function fromColumnMajor(m: ArrayLike<number>): Affine {
  return [m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]];
}

/** Scales, rotates, then moves. The quaternion is x, y, z, w, and need not have unit length. */
export function compose(offset: ArrayLike<number>, quaternion: ArrayLike<number>, factors: ArrayLike<number>): Affine {
  const [x, y, z, w] = Array.from(quaternion);
  const [sx, sy, sz] = Array.from(factors);
  const k = 2 / (x * x + y * y + z * z + w * w || 1);
  // prettier-ignore
  return [
    (1 - k * (y * y + z * z)) * sx, k * (x * y - z * w) * sy, k * (x * z + y * w) * sz, offset[0],
    k * (x * y + z * w) * sx, (1 - k * (x * x + z * z)) * sy, k * (y * z - x * w) * sz, offset[1],
    k * (x * z - y * w) * sx, k * (y * z + x * w) * sy, (1 - k * (x * x + y * y)) * sz, offset[2],
  ];
}

/** Applies `inner` first. */
export function multiply(outer: Affine, inner: Affine): Affine {
  return IDENTITY.map((_, index) => {
    const column = index % 4;
    const row = index - column;
    const linear = outer[row] * inner[column] + outer[row + 1] * inner[column + 4] + outer[row + 2] * inner[column + 8];
    return column === 3 ? linear + outer[row + 3] : linear;
  });
}

export function transformDirection(m: Affine, [x, y, z]: Vec3): Vec3 {
  return [m[0] * x + m[1] * y + m[2] * z, m[4] * x + m[5] * y + m[6] * z, m[8] * x + m[9] * y + m[10] * z];
}

export function transformPoint(m: Affine, point: Vec3): Vec3 {
  const [x, y, z] = transformDirection(m, point);
  return [x + m[3], y + m[7], z + m[11]];
}

/** By the inverse transpose, through cofactors so that a singular matrix works too. The result is normalised. */
export function transformNormal(m: Affine, normal: Vec3): Vec3 {
  const [a, b, c] = [0, 4, 8].map((row): Vec3 => [m[row], m[row + 1], m[row + 2]]);
  const turned: Vec3 = [dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal)];
  return normalize(scale(turned, dot(a, cross(b, c)) < 0 ? -1 : 1));
}

/** A singular matrix gives zeros. */
export function invert(m: Affine): Affine {
  const [x, y, z, offset] = [0, 1, 2, 3].map((column): Vec3 => [m[column], m[column + 4], m[column + 8]]);
  const determinant = dot(x, cross(y, z));
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, determinant && 1 / determinant));
  return rows.flatMap((row) => [...row, -dot(row, offset)]);
}
