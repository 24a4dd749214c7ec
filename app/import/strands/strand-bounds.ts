import { AXES, emptyBounds } from '../../document/bounds';
import type { Affine, Bounds } from '../../document/vector';

/** Of the spheres at the vertices of a strand file, which hold the segments between them too. */
export function boundsOfStrands(points: Float32Array, transform: Affine): Bounds {
  const bounds = emptyBounds();
  for (const axis of AXES) {
    const [x, y, z, offset] = transform.slice(axis * 4);
    const stretch = Math.hypot(x, y, z);
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < points.length; i += 4) {
      const value = x * points[i] + y * points[i + 1] + z * points[i + 2];
      const reach = stretch * Math.abs(points[i + 3]);
      if (value - reach < min) min = value - reach;
      if (value + reach > max) max = value + reach;
    }
    bounds.min[axis] = min + offset;
    bounds.max[axis] = max + offset;
  }
  return bounds;
}
