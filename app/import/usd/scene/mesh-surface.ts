import { counted } from '../../../document/counted';
import { withCorners } from '../../mesh/corners';
import type { PolygonMesh } from '../../mesh/polygon-mesh';
import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { readChannel } from './primvars';
import { asIndices, type Surface } from './surface';

/** Null for a mesh with no faces, or whose lists do not agree. */
export function readMeshSurface(prim: Prim, report: Report): Surface | null {
  const subject = prim.subject('mesh');
  const points = prim.numbers('points');
  const faceSizes = asIndices(prim.numbers('faceVertexCounts') ?? []);
  const corners = asIndices(prim.numbers('faceVertexIndices') ?? []);
  if (!points?.length || points.length % 3 !== 0 || faceSizes.length === 0) {
    report.add('ignored', subject, `left out, since it has no ${faceSizes.length === 0 ? 'faces' : 'points'}`);
    return null;
  }
  const wanted = faceSizes.reduce((sum, size) => sum + size, 0);
  if (wanted > corners.length) {
    report.add('ignored', subject, `left out, since its faces need ${counted(wanted, 'corner')} and it lists fewer`);
    return null;
  }
  if (wanted < corners.length) report.add('repaired', subject, 'left out corners that belong to no face');

  const scheme = prim.text('subdivisionScheme');
  const isCage = scheme !== 'none' && scheme !== 'bilinear';
  if (isCage && scheme)
    report.add('ignored', subject, `its ${quote(scheme)} subdivision is not applied: it shows as a smooth cage`);
  else if (isCage) report.add('assumed', subject, 'it names no subdivision scheme, and shows as a smooth cage');
  const surface: Surface = {
    positions: points instanceof Int32Array ? new Float64Array(points) : points,
    corners: corners.subarray(0, wanted),
    faceSizes,
    smoothing: isCage ? 'smooth' : 'angle',
  };
  surface.normals =
    readChannel(prim, 'primvars:normals', 3, surface, report) ?? readChannel(prim, 'normals', 3, surface, report);
  return surface;
}

/** Leaves out the faces that are holes, and turns left-handed faces counter-clockwise. */
export function withFinalFaces(prim: Prim, mesh: PolygonMesh & Surface): PolygonMesh {
  const holes = new Set(prim.numbers('holeIndices'));
  const isReversed = prim.typeName === 'Mesh' && prim.text('orientation') === 'leftHanded';
  if (holes.size === 0 && !isReversed) return mesh;

  const { faceSizes, faceMaterials } = mesh;
  const kept = new Uint32Array(mesh.corners.length);
  let count = 0;
  for (let face = 0, first = 0; face < faceSizes.length; first += faceSizes[face++]) {
    const size = holes.has(face) ? 0 : faceSizes[face];
    for (let i = 0; i < size; i++) kept[count++] = first + (isReversed ? (size - i) % size : i);
  }
  const isKept = (_: number, face: number): boolean => !holes.has(face);
  return {
    ...withCorners(mesh, kept.subarray(0, count)),
    faceSizes: faceSizes.filter(isKept),
    faceMaterials: faceMaterials?.filter(isKept),
  };
}
