import type { Bounds, Vec3 } from './vector';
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
