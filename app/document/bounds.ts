import { transformPoint } from './affine';
import type { Affine, Bounds, Vec3 } from './vector';
import { add, length, scale, subtract } from './vector-math';

export const AXES = [0, 1, 2] as const;

/** Bounds that hold nothing, to be grown. */
export function emptyBounds(): Bounds {
  return { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
}

export function growBounds(bounds: Bounds, point: Vec3): void {
  for (const axis of AXES) {
    if (point[axis] < bounds.min[axis]) bounds.min[axis] = point[axis];
    if (point[axis] > bounds.max[axis]) bounds.max[axis] = point[axis];
  }
}

export const isEmptyBounds = ({ min, max }: Bounds): boolean => !AXES.every((axis) => min[axis] <= max[axis]);
export const boundsCenter = ({ min, max }: Bounds): Vec3 => scale(add(min, max), 0.5);
export const boundsSize = ({ min, max }: Bounds): Vec3 => subtract(max, min);
export const boundsDiagonal = (bounds: Bounds): number => length(boundsSize(bounds));

export function boundsCorners({ min, max }: Bounds): Vec3[] {
  return [min, max].flatMap(([x]) => [min, max].flatMap(([, y]) => [min, max].map(([, , z]): Vec3 => [x, y, z])));
}

export function transformBounds(transform: Affine, bounds: Bounds): Bounds {
  const result = emptyBounds();
  for (const corner of boundsCorners(bounds)) growBounds(result, transformPoint(transform, corner));
  return result;
}

/** Grows `bounds` to hold `other`, which must not be empty. */
export function joinBounds(bounds: Bounds, other: Bounds): void {
  growBounds(bounds, other.min);
  growBounds(bounds, other.max);
}
