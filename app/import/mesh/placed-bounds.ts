import { IDENTITY } from '../../document/affine';
import { AXES, boundsCorners, emptyBounds } from '../../document/bounds';
import type { Affine, Bounds } from '../../document/vector';

/** About a second of work. */
const EXACT_VERTEX_BUDGET = 100_000_000;

export function boundsOfPoints(points: ArrayLike<number>, transform: Affine): Bounds {
  const bounds = emptyBounds();
  for (const axis of AXES) {
    const [x, y, z, offset] = transform.slice(axis * 4);
    let min = Infinity;
    let max = -Infinity;
    for (let i = 0; i < points.length; i += 3) {
      const value = x * points[i] + y * points[i + 1] + z * points[i + 2];
      if (value < min) min = value;
      if (value > max) max = value;
    }
    bounds.min[axis] = min + offset;
    bounds.max[axis] = max + offset;
  }
  return bounds;
}

const keepsAxes = (m: Affine): boolean =>
  [0, 4, 8].every((row) => Number(m[row] !== 0) + Number(m[row + 1] !== 0) + Number(m[row + 2] !== 0) <= 1);

/**
 * Bounds of transformed meshes. A turned box is loose, so a turned mesh is measured by its vertices, until a scene
 * has so many of those (a forest, say) that the time would show and the slack would not.
 */
export class PlacedBounds {
  private verticesLeft = EXACT_VERTEX_BUDGET;

  of(positions: Float32Array | Float64Array): (transform: Affine) => Bounds {
    return this.ofShape(positions.length / 3, (transform) => boundsOfPoints(positions, transform));
  }

  /** `measure` gives the exact bounds, by visiting that many vertices. */
  ofShape(vertices: number, measure: (transform: Affine) => Bounds): (transform: Affine) => Bounds {
    const corners = boundsCorners(measure(IDENTITY)).flat();
    return (transform) => {
      if (keepsAxes(transform) || this.verticesLeft <= 0) return boundsOfPoints(corners, transform);
      this.verticesLeft -= vertices;
      return measure(transform);
    };
  }
}
