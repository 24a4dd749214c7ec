import type { Material, UvSet } from '../../document/material';
import type { Vec3 } from '../../document/vector';
import { cross, dot, length, scale, subtract, vectorAt } from '../../document/vector-math';
import { UV_NAMES } from '../../import/cache-layout';
import type { MeshPart } from '../../import/mesh/mesh-part';
import { withTangents } from '../../import/mesh/tangents';
import { squareTo } from '../scene/decompose';
import { isZeroAt, unitVectors, withFaceNormals } from './normals';
import { cornersOf, edgesOf, withAttributes } from './vertices';

/** The UV set that the material's tangents follow, if it needs any. */
export function tangentUvSet({ textures, anisotropy, triplanar }: Material): UvSet | undefined {
  const slot = textures.normal ?? textures.bump ?? textures.clearcoatNormal ?? textures.anisotropy;
  if (!slot && !anisotropy) return undefined;
  return triplanar ? 0 : (slot?.uvSet ?? 0);
}

/** As the kernel's `Frame::around` (Duff et al. 2017). */
function anyTangent([x, y, z]: Vec3): number[] {
  const sign = z < 0 ? -1 : 1;
  const a = -1 / (sign + z);
  return [1 + sign * x * x * a, sign * x * y * a, -sign * x, 1];
}

/** As the kernel's `Surface::tangentFrame` derives it. */
function triangleTangent(part: MeshPart, triangle: number, normal: Vec3, uvs?: Float32Array): number[] {
  if (!uvs) return anyTangent(normal);
  const [a, b, c] = cornersOf(part, triangle);
  const [u1, v1, u2, v2] = [b, c].flatMap((to) => [uvs[to * 2] - uvs[a * 2], uvs[to * 2 + 1] - uvs[a * 2 + 1]]);
  const [edge1, edge2] = edgesOf(part, triangle).map((edge) => scale(edge, u1 * v2 < u2 * v1 ? -1 : 1));
  const along = subtract(scale(edge1, v2), scale(edge2, v1));
  if (length(along) === 0) return anyTangent(normal);
  const tangent = squareTo(normal, along);
  return [...tangent, dot(cross(normal, tangent), subtract(scale(edge1, u2), scale(edge2, u1))) < 0 ? -1 : 1];
}

/**
 * Gives every vertex a normal and a unit tangent. Those that are missing follow the UVs as the tracer's do, with no
 * regard to a texture's transform.
 */
export function withUnitTangents(given: MeshPart, uvSet: UvSet): MeshPart {
  const stored = given.attributes.tangents?.some((value, at) => at % 4 < 3 && value !== 0);
  const shaded = withFaceNormals(stored ? given : withAttributes(given, { tangents: undefined }));
  const part = withTangents(shaded, { uvSet, transforms: new Map() });
  const { normals = [], tangents: found, [UV_NAMES[uvSet]]: uvs } = part.attributes;
  const tangents = found ? unitVectors(found, 4) : new Float32Array((part.positions.length / 3) * 4);
  part.indices.forEach((vertex, corner) => {
    const at = vertex * 4;
    if (!isZeroAt(tangents, at)) tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1;
    else tangents.set(triangleTangent(part, Math.floor(corner / 3), vectorAt(normals, vertex), uvs), at);
  });
  return withAttributes(part, { tangents });
}
