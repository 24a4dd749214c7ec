import { boundsCenter, boundsDiagonal, isEmptyBounds } from '../document/bounds';
import type { Bounds, Vec3 } from '../document/vector';
import { length } from '../document/vector-math';

/** Nearer than this many of its own diagonals, a thing loses at most two or three bits by staying where it is. */
const FAR_DIAGONALS = 4;

/** What to subtract before positions become floats: zero for a thing near the origin, else its centre. */
export function recenteringOrigin(bounds: Bounds): Vec3 {
  if (isEmptyBounds(bounds)) return [0, 0, 0];
  const center = boundsCenter(bounds);
  return length(center) > FAR_DIAGONALS * boundsDiagonal(bounds) ? center : [0, 0, 0];
}
