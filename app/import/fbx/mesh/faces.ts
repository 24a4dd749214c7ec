import { LIMITS, checkLimit } from '../../limits';
import type { Fields } from '../records/record';

export interface Faces {
  /** The vertex of each corner. */
  corners: Uint32Array;
  sizes: Uint32Array;
}

/** The file marks the last corner of each face by inverting its bits. A last face with no mark ends with the list. */
export async function readFaces(geometry: Fields): Promise<Faces> {
  checkLimit(geometry.lengthOf('PolygonVertexIndex'), 3 * LIMITS.meshTriangles, 'corners in one mesh');
  const marked = await geometry.numbers('PolygonVertexIndex', Int32Array);
  const last = marked.length - 1;
  if (marked[last] >= 0) marked[last] = ~marked[last];
  let faceCount = 0;
  for (let corner = 0; corner <= last; corner++) faceCount += marked[corner] >>> 31;
  const sizes = new Uint32Array(faceCount);
  for (let corner = 0, face = 0; corner <= last; corner++) {
    sizes[face]++;
    if (marked[corner] >= 0) continue;
    marked[corner] = ~marked[corner];
    face++;
  }
  return { corners: new Uint32Array(marked.buffer), sizes };
}
