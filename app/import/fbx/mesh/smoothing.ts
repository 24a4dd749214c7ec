import { faceOfEachCorner } from '../../mesh/corners';
import type { Channel, PolygonMesh } from '../../mesh/polygon-mesh';
import type { Fields } from '../records/record';
import type { Faces } from './faces';
import { layerElements, mappingOf, readFaceNumbers } from './layer-elements';

type Smoothing = PolygonMesh['smoothing'];

/** Edges are matched through a Map, which holds no more. Larger meshes are smoothed by angle. */
const MOST_CORNERS = 2 ** 24;
const SAME_NORMAL = 1e-3;

/** An edge of a face, as the corners at its lower- and higher-numbered vertices. `start` is whichever comes first. */
type Side = { start: number; low: number; high: number };

/** Groups the faces that are joined through soft edges. */
function groupsAcrossEdges(faces: Faces, isSoft: (a: Side, b: Side) => boolean): Smoothing {
  const { corners, sizes } = faces;
  if (corners.length > MOST_CORNERS) return 'angle';
  const faceOf = faceOfEachCorner(corners.length, sizes);
  const parents = sizes.map((_, face) => face);
  const rootOf = (face: number): number => {
    while (parents[face] !== face) face = parents[face] = parents[parents[face]];
    return face;
  };
  const sideFrom = (start: number): Side => {
    const end = faceOf[start + 1] === faceOf[start] ? start + 1 : start + 1 - sizes[faceOf[start]];
    return corners[start] < corners[end] ? { start, low: start, high: end } : { start, low: end, high: start };
  };
  const vertexCount = corners.reduce((most, vertex) => Math.max(most, vertex), 0) + 1;
  const unpaired = new Map<number, number>();
  for (let corner = 0; corner < corners.length; corner++) {
    const side = sideFrom(corner);
    const edge = corners[side.low] * vertexCount + corners[side.high];
    const twin = unpaired.get(edge);
    if (twin === undefined) unpaired.set(edge, corner);
    else if (unpaired.delete(edge) && isSoft(side, sideFrom(twin)))
      parents[rootOf(faceOf[corner])] = rootOf(faceOf[twin]);
  }
  return parents.map((_, face) => rootOf(face) + 1);
}

/** What the mesh's smoothing layer says, if it has one. */
export async function readSmoothing(geometry: Fields, faces: Faces): Promise<Smoothing> {
  const element = layerElements(geometry, 'LayerElementSmoothing').at(0);
  if (!element?.lengthOf('Smoothing')) return undefined;
  if (mappingOf(element) !== 'ByEdge') return readFaceNumbers(element, 'Smoothing', faces.sizes.length);
  const softness = await element.numbers('Smoothing', Int32Array);
  const startsSoftEdge = new Uint8Array(faces.corners.length);
  (await geometry.numbers('Edges', Int32Array)).forEach((corner, edge) => (startsSoftEdge[corner] = softness[edge]));
  return groupsAcrossEdges(faces, (a, b) => Boolean(startsSoftEdge[a.start] || startsSoftEdge[b.start]));
}

/** The creases that `normals` have, for making new normals once the vertices have moved. */
export function smoothingLike({ values, indices }: Required<Channel>, faces: Faces): Smoothing {
  const agree = (a: number, b: number): boolean =>
    [0, 1, 2].every((axis) => Math.abs(values[indices[a] * 3 + axis] - values[indices[b] * 3 + axis]) < SAME_NORMAL);
  return groupsAcrossEdges(faces, (a, b) => agree(a.low, b.low) && agree(a.high, b.high));
}
