import { transformDirection, transformNormal } from '../../document/affine';
import type { Affine } from '../../document/vector';
import { vectorAt } from '../../document/vector-math';
import { UV_NAMES } from '../../import/cache-layout';
import { PROJECTED_MESH_UV_SET } from '../../import/gltf/material-extras';
import type { MeshPart } from '../../import/mesh/mesh-part';
import { faceNormal, splitVertices } from './vertices';

/** For +X, -X, +Y, -Y, +Z and -Z, as in native/kernel/shading/triplanar.h. */
const PROJECTIONS: ((x: number, y: number, z: number) => [number, number])[] = [
  (_, y, z) => [-z, -y],
  (_, y, z) => [z, -y],
  (x, _, z) => [x, z],
  (x, _, z) => [x, -z],
  (x, y) => [x, -y],
  (x, y) => [-x, -y],
];

/** The first UV set becomes what a triplanar material reads under `transform`, with seams in place of its blends. */
export function withBoxUvs(part: MeshPart, transform: Affine): MeshPart {
  const sides = new Uint8Array(part.indices.length / 3).map((_, triangle) => {
    const normal = transformNormal(transform, faceNormal(part, triangle));
    const [x, y, z] = normal.map(Math.abs);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    return 2 * axis + (normal[axis] < 0 ? 1 : 0);
  });
  const { split, triangles } = splitVertices(part, PROJECTIONS.length, (corner) => sides[Math.floor(corner / 3)]);
  const projected = new Float32Array(triangles.length * 2);
  triangles.forEach((triangle, vertex) => {
    const offset = transformDirection(transform, vectorAt(split.positions, vertex));
    projected.set(PROJECTIONS[sides[triangle]](...offset), vertex * 2);
  });
  const { normals, colors, uv0 } = split.attributes;
  return { ...split, attributes: { normals, colors, uv0: projected, [UV_NAMES[PROJECTED_MESH_UV_SET]]: uv0 } };
}
