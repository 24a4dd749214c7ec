import type { Vec3 } from '../../document/vector';
import { length, normalize } from '../../document/vector-math';
import type { MeshPart } from '../../import/mesh/mesh-part';
import { ALONE, faceNormal, splitVertices, withAttributes } from './vertices';

/** For a triangle with no area, which nothing can see. */
const ANY_NORMAL: Vec3 = [0, 1, 0];
/** A few roundings of a float. */
const UNIT_TOLERANCE = 1e-6;

export const isZeroAt = (values: Float32Array, at: number): boolean =>
  values[at] === 0 && values[at + 1] === 0 && values[at + 2] === 0;

export function hasZeroVector(values: Float32Array, size: number): boolean {
  for (let at = 0; at < values.length; at += size) if (isZeroAt(values, at)) return true;
  return false;
}

/** A copy in which the first three of each `size` numbers have unit length, or are still zero. */
export function unitVectors(values: Float32Array, size: number): Float32Array {
  const units = values.slice();
  for (let at = 0; at < units.length; at += size) {
    const norm = Math.sqrt(units[at] ** 2 + units[at + 1] ** 2 + units[at + 2] ** 2);
    if (norm > 0 && Math.abs(norm - 1) > UNIT_TOLERANCE) for (let k = 0; k < 3; k++) units[at + k] /= norm;
  }
  return units;
}

/** Where a normal is zero or missing, each triangle gets a vertex of its own, with the triangle's normal. */
export function withFaceNormals(part: MeshPart): MeshPart {
  const given = part.attributes.normals ?? new Float32Array(part.positions.length);
  if (!hasZeroVector(given, 3)) return part;
  const kindOf = (corner: number): number => (isZeroAt(given, part.indices[corner] * 3) ? ALONE : 0);
  const { split, triangles } = splitVertices(part, 1, kindOf);
  const normals = split.attributes.normals ?? new Float32Array(split.positions.length);
  triangles.forEach((triangle, vertex) => {
    if (!isZeroAt(normals, vertex * 3)) return;
    const normal = faceNormal(part, triangle);
    normals.set(length(normal) > 0 ? normalize(normal) : ANY_NORMAL, vertex * 3);
  });
  return withAttributes(split, { normals });
}

/** glTF has no zero normal: a primitive is flat by having none, and otherwise all have unit length. */
export function withUnitNormals(part: MeshPart): MeshPart {
  const { normals } = part.attributes;
  if (!normals?.some(Boolean)) return withAttributes(part, { normals: undefined });
  return withFaceNormals(withAttributes(part, { normals: unitVectors(normals, 3) }));
}
