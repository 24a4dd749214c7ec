import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, type VertexAttributes } from '../cache-layout';
import { LIMITS } from '../limits';

export type Positions = Float32Array | Float64Array;

/** Triangles of one material, as a reader found them. Its arrays may be shared, so nothing changes them. */
export interface MeshPart {
  material: string;
  positions: Positions;
  indices: Uint32Array;
  attributes: VertexAttributes;
  /** The UVs from which to compute tangents, if the part has none. */
  tangentsFrom?: 'uv0' | 'uv1';
}

/** Item `i` of the result is item `order[i]` of `values`, where an item is `size` numbers. */
export function gather<T extends Positions | Uint32Array>(values: T, size: number, order: Uint32Array): T {
  const result = new (values.constructor as new (length: number) => T)(order.length * size);
  for (let i = 0; i < order.length; i++) {
    for (let k = 0; k < size; k++) result[i * size + k] = values[order[i] * size + k];
  }
  return result;
}

/** The part with its vertices listed in `order`, to which `indices` refer. */
export function reindexed(part: MeshPart, order: Uint32Array, indices: Uint32Array): MeshPart {
  const attributes: VertexAttributes = {};
  for (const name of ATTRIBUTE_NAMES) {
    const values = part.attributes[name];
    if (values) attributes[name] = gather(values, ATTRIBUTE_SIZES[name], order);
  }
  return { ...part, positions: gather(part.positions, 3, order), indices, attributes };
}

/** Drops each triangle with a corner that is missing, not finite or out of range, and then every unused vertex. */
export function soundTriangles(part: MeshPart): MeshPart {
  const { positions, indices } = part;
  const vertexCount = positions.length / 3;
  const isSound = (vertex: number): boolean =>
    vertex < vertexCount &&
    Math.abs(positions[vertex * 3]) + Math.abs(positions[vertex * 3 + 1]) + Math.abs(positions[vertex * 3 + 2]) <=
      LIMITS.coordinate / 2;

  const kept = new Uint32Array(indices.length);
  const order = new Uint32Array(Math.min(vertexCount, indices.length));
  const newIndexPlusOne = new Uint32Array(vertexCount);
  let corners = 0;
  let used = 0;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    if (!isSound(indices[first]) || !isSound(indices[first + 1]) || !isSound(indices[first + 2])) continue;
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = indices[corner];
      if (newIndexPlusOne[vertex] === 0) {
        order[used] = vertex;
        newIndexPlusOne[vertex] = ++used;
      }
      kept[corners++] = newIndexPlusOne[vertex] - 1;
    }
  }
  if (corners === indices.length && used === vertexCount) return part;
  return reindexed(part, order.subarray(0, used), kept.subarray(0, corners));
}
