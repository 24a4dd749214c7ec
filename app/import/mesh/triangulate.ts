import earcut from 'earcut';
import { omit } from '../../document/fields';
import { LIMITS, checkLimit } from '../limits';
import { withCorners } from './corners';
import { gather, type Positions } from './mesh-part';
import type { PolygonMesh } from './polygon-mesh';

/** Ear clipping takes up to the square of a face's corners, so larger faces become fans. */
const MOST_CLIPPED_CORNERS = 20_000;

/** Whether the diagonal from `a` to `c` lies inside the quad: the triangles either side of it then face the same way. */
function isInnerDiagonal(p: Positions, a: number, b: number, c: number, d: number): boolean {
  const x = p[c] - p[a];
  const y = p[c + 1] - p[a + 1];
  const z = p[c + 2] - p[a + 2];
  const along = (q: number): number => x * (p[q] - p[a]) + y * (p[q + 1] - p[a + 1]) + z * (p[q + 2] - p[a + 2]);
  const across =
    (p[b] - p[a]) * (p[d] - p[a]) +
    (p[b + 1] - p[a + 1]) * (p[d + 1] - p[a + 1]) +
    (p[b + 2] - p[a + 2]) * (p[d + 2] - p[a + 2]);
  // Lagrange's identity for the dot product of the two normals.
  return along(b) * along(d) >= across * (x * x + y * y + z * z);
}

/** The face seen along its normal's main axis, counter-clockwise. Null if it has no area, or a corner is unsound. */
function outlineOf(positions: Positions, vertices: Uint32Array): Float64Array | null {
  const at = (corner: number, axis: number): number =>
    positions[3 * vertices[corner % vertices.length] + (axis % 3)] - positions[3 * vertices[0] + (axis % 3)];
  const normal = [0, 0, 0];
  for (let corner = 1; corner < vertices.length - 1; corner++) {
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] += at(corner, axis + 1) * at(corner + 1, axis + 2) - at(corner, axis + 2) * at(corner + 1, axis + 1);
    }
  }
  const sizes = normal.map(Math.abs);
  const largest = Math.max(...sizes);
  if (!(largest > 0 && largest < Infinity)) return null;
  const main = sizes.indexOf(largest);
  const [u, v] = normal[main] > 0 ? [main + 1, main + 2] : [main + 2, main + 1];
  return new Float64Array(2 * vertices.length).map((_, index) => at(index >> 1, index % 2 === 0 ? u : v));
}

/** The library skips corners that lie in line or where the outline crosses itself. On a warped face that leaves a hole. */
function coverSkippedCorners(ears: number[], size: number): void {
  const used = new Set(ears);
  for (const from of used) {
    for (let corner = (from + 1) % size; !used.has(corner); corner = (corner + 1) % size) {
      ears.push(from, corner, (corner + 1) % size);
    }
  }
}

/** Corner numbers within the face, three for each triangle, wound as the face is. Null if a fan must do. */
function clipEars(positions: Positions, vertices: Uint32Array): number[] | null {
  const outline = vertices.length > MOST_CLIPPED_CORNERS ? null : outlineOf(positions, vertices);
  const ears = outline ? earcut(outline) : [];
  if (ears.length === 0) return null;
  if (ears.length < 3 * (vertices.length - 2)) coverSkippedCorners(ears, vertices.length);
  return ears.length <= 3 * (vertices.length - 2) ? ears : null;
}

/** For each corner of each triangle, the mesh's corner; and for each triangle, its face. */
export interface FaceSplit {
  cornerOrder: Uint32Array;
  faceOrder: Uint32Array;
}

function splitFaces({ positions, corners }: PolygonMesh, faceSizes: Uint32Array): FaceSplit {
  let most = 0;
  for (let face = 0; face < faceSizes.length; face++) most += Math.max(faceSizes[face] - 2, 0);
  checkLimit(most, LIMITS.meshTriangles, 'triangles in one mesh');
  const cornerOrder = new Uint32Array(3 * most);
  const faceOrder = new Uint32Array(most);
  let count = 0;
  const add = (face: number, a: number, b: number, c: number): void => {
    cornerOrder[3 * count] = a;
    cornerOrder[3 * count + 1] = b;
    cornerOrder[3 * count + 2] = c;
    faceOrder[count++] = face;
  };
  for (let face = 0, at = 0; face < faceSizes.length; at += faceSizes[face++]) {
    const size = faceSizes[face];
    const ears = size > 4 ? clipEars(positions, corners.subarray(at, at + size)) : null;
    if (ears) {
      for (let i = 0; i < ears.length; i += 3) add(face, at + ears[i], at + ears[i + 1], at + ears[i + 2]);
    } else if (
      size === 4 &&
      !isInnerDiagonal(positions, 3 * corners[at], 3 * corners[at + 1], 3 * corners[at + 2], 3 * corners[at + 3])
    ) {
      add(face, at, at + 1, at + 3);
      add(face, at + 1, at + 2, at + 3);
    } else {
      for (let i = 2; i < size; i++) add(face, at, at + i - 1, at + i);
    }
  }
  return { cornerOrder: cornerOrder.subarray(0, 3 * count), faceOrder: faceOrder.subarray(0, count) };
}

function areTriangles(faceSizes: Uint32Array): boolean {
  for (let face = 0; face < faceSizes.length; face++) if (faceSizes[face] !== 3) return false;
  return true;
}

/** Undefined if the faces are triangles already. */
export function faceSplitOf(mesh: PolygonMesh): FaceSplit | undefined {
  return mesh.faceSizes && !areTriangles(mesh.faceSizes) ? splitFaces(mesh, mesh.faceSizes) : undefined;
}

/** The same surface with only triangles. Faces of fewer than three corners are dropped. `split` may be another pose's. */
export function triangulated(mesh: PolygonMesh, split = faceSplitOf(mesh)): PolygonMesh {
  const { faceMaterials, smoothing, ...rest } = omit(mesh, ['faceSizes']);
  if (!split) return { ...rest, faceMaterials, smoothing };
  const { cornerOrder, faceOrder } = split;
  return {
    ...withCorners(rest, cornerOrder),
    faceMaterials: faceMaterials && gather(faceMaterials, 1, faceOrder),
    smoothing: smoothing instanceof Uint32Array ? gather(smoothing, 1, faceOrder) : smoothing,
  };
}
