import { counted } from '../../document/counted';
import type { Note } from '../report';
import type { MeshPart } from './mesh-part';
import { NONE, type Channel, type PolygonMesh } from './polygon-mesh';
import { CREASE_DEGREES, smoothNormals } from './smooth-normals';
import { triangulated } from './triangulate';
import { weldCorners } from './weld-corners';

function isComplete({ values, indices }: Channel, vertexCount: number): boolean {
  const count = values.length / 3;
  if (!indices) return count >= vertexCount;
  for (let corner = 0; corner < indices.length; corner++) if (indices[corner] >= count) return false;
  return true;
}

/** `given` where it has an item for a corner, and `computed` elsewhere. */
function filledIn(given: Channel, computed: Channel, corners: Uint32Array): Channel {
  const count = given.values.length / 3;
  const values = new Float32Array(given.values.length + computed.values.length);
  values.set(given.values);
  values.set(computed.values, given.values.length);
  const fallbacks = computed.indices ?? corners;
  const indices = (given.indices ?? corners).map((item, corner) =>
    item < count ? item : Math.min(count + fallbacks[corner], NONE),
  );
  return { values, indices };
}

function withNormals(mesh: PolygonMesh, note: Note): PolygonMesh {
  // Some exporters write zeros where they have no normals.
  const given = mesh.normals?.values.some((value) => value !== 0) ? mesh.normals : undefined;
  if (mesh.smoothing === 'flat' || (given && isComplete(given, mesh.positions.length / 3))) return mesh;
  if ((mesh.smoothing ?? 'angle') === 'angle') {
    const lacking = given ? 'some faces have no normals, and are' : 'it has no normals, and is';
    note('assumed', `${lacking} smoothed up to ${CREASE_DEGREES} degrees`);
  }
  const computed = smoothNormals(mesh);
  return { ...mesh, normals: given ? filledIn(given, computed, mesh.corners) : computed };
}

/** Triangulates, smooths and welds. Unsound triangles pass through, for `mergeParts` to drop. */
export function polygonsToPart(mesh: PolygonMesh, note: Note): MeshPart {
  const { faceSizes = [] } = mesh;
  let slivers = 0;
  for (let face = 0; face < faceSizes.length; face++) if (faceSizes[face] < 3) slivers++;
  if (slivers > 0) note('repaired', `left out ${counted(slivers, 'face')} of fewer than three corners`);
  return weldCorners(withNormals(triangulated(mesh), note));
}
