import { gather } from './mesh-part';
import type { Channel, PolygonMesh } from './polygon-mesh';

/** 0, 1, 2 and so on. */
export function consecutive(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let i = 0; i < length; i++) numbers[i] = i;
  return numbers;
}

/** Without `faceSizes`, all faces are triangles. */
export function faceOfEachCorner(cornerCount: number, faceSizes?: Uint32Array): Uint32Array {
  const faces = new Uint32Array(cornerCount);
  for (let face = 0, corner = 0; corner < cornerCount; face++) {
    for (const end = corner + (faceSizes?.[face] ?? 3); corner < end; corner++) faces[corner] = face;
  }
  return faces;
}

/** The mesh with only the corners that `order` lists, in that order. What it has for each face is left as it is. */
export function withCorners(mesh: PolygonMesh, order: Uint32Array): PolygonMesh {
  const channel = (given?: Channel): Channel | undefined =>
    given?.indices ? { ...given, indices: gather(given.indices, 1, order) } : given;
  return {
    ...mesh,
    corners: gather(mesh.corners, 1, order),
    normals: channel(mesh.normals),
    uv0: channel(mesh.uv0),
    uv1: channel(mesh.uv1),
    uv2: channel(mesh.uv2),
    uv3: channel(mesh.uv3),
    colors: channel(mesh.colors),
  };
}
