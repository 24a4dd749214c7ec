import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, type VertexAttributes } from '../cache-layout';
import { LIMITS } from '../limits';

export type Positions = Float32Array | Float64Array;

/** Triangles over one list of vertices, as a reader found them. Its arrays may be shared, so nothing changes them. */
export interface MeshPart {
  /** Ids from the builder. At least one. */
  materials: string[];
  /** For each triangle, an index into `materials`. Without this, all use the first. */
  materialSlots?: Uint16Array;
  positions: Positions;
  indices: Uint32Array;
  attributes: VertexAttributes;
}

/** Item `i` of the result is item `order[i]` of `values`, where an item is `size` numbers. */
export function gather<T extends Positions | Uint32Array | Uint16Array>(
  values: T,
  size: number,
  order: Uint32Array,
): T {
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

/** Whether the vertex is there, finite and in range. */
export function isSound(positions: Positions, vertex: number): boolean {
  const at = vertex * 3;
  return (
    at < positions.length &&
    Math.abs(positions[at]) + Math.abs(positions[at + 1]) + Math.abs(positions[at + 2]) <= LIMITS.coordinate / 2
  );
}

/** Whether every vertex is used and sound, and every index in range, as in nearly all files. */
function isWhole({ positions, indices }: MeshPart): boolean {
  const vertexCount = positions.length / 3;
  if (vertexCount > indices.length) return false;
  const used = new Uint8Array(vertexCount);
  for (let corner = 0; corner < indices.length; corner++) {
    if (indices[corner] >= vertexCount) return false;
    used[indices[corner]] = 1;
  }
  for (let vertex = 0; vertex < vertexCount; vertex++) if (!used[vertex] || !isSound(positions, vertex)) return false;
  return true;
}

/** Drops each triangle with a corner that is missing, not finite or out of range, and then every unused vertex. */
export function soundTriangles(part: MeshPart): MeshPart {
  if (isWhole(part)) return part;
  const { positions, indices } = part;
  const kept = new Uint32Array(indices.length);
  const slots = part.materialSlots?.slice();
  const order = new Uint32Array(Math.min(positions.length / 3, indices.length));
  const newIndexPlusOne = new Uint32Array(positions.length / 3);
  let corners = 0;
  let used = 0;
  for (let first = 0; first + 2 < indices.length; first += 3) {
    if (!isSound(positions, indices[first]) || !isSound(positions, indices[first + 1])) continue;
    if (!isSound(positions, indices[first + 2])) continue;
    if (slots) slots[corners / 3] = slots[first / 3];
    for (let corner = first; corner < first + 3; corner++) {
      const vertex = indices[corner];
      if (newIndexPlusOne[vertex] === 0) {
        order[used] = vertex;
        newIndexPlusOne[vertex] = ++used;
      }
      kept[corners++] = newIndexPlusOne[vertex] - 1;
    }
  }
  const remaining = { ...part, materialSlots: slots?.subarray(0, corners / 3) };
  return reindexed(remaining, order.subarray(0, used), kept.subarray(0, corners));
}

/** In place, for UVs whose v runs up the image. */
export function flipV(uvs: Float32Array): Float32Array {
  for (let at = 1; at < uvs.length; at += 2) uvs[at] = 1 - uvs[at];
  return uvs;
}
