import { ATTRIBUTE_SIZES, UV_NAMES, type VertexAttributes } from '../cache-layout';
import { grown } from './grown';
import { flipV, gather, type MeshPart } from './mesh-part';
import { NONE, type Channel, type PolygonMesh } from './polygon-mesh';

const CHANNEL_NAMES = ['normals', ...UV_NAMES, 'colors'] as const;
/** Bounds the work at the hub of a fan whose corners all differ. A match that is missed costs only a vertex. */
const MOST_COMPARED = 16;

interface IndexedChannel extends Required<Channel> {
  size: number;
}

function areEqual(a: Uint32Array, b: Uint32Array): boolean {
  const bytesOf = (words: Uint32Array) => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
  return a === b || Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
}

/** By value too, since some formats list each corner's item anew. */
function agree(channels: IndexedChannel[], cornerA: number, cornerB: number): boolean {
  for (let i = 0; i < channels.length; i++) {
    const { values, indices, size } = channels[i];
    const a = indices[cornerA] * size;
    const b = indices[cornerB] * size;
    if (a === b) continue;
    if (a >= values.length || b >= values.length) return false;
    for (let k = 0; k < size; k++) if (values[a + k] !== values[b + k]) return false;
  }
  return true;
}

interface Split {
  indices: Uint32Array;
  /** For each new vertex, one of its corners. */
  cornerOf: Uint32Array;
}

/**
 * Takes a channel's items for the vertices, which needs no search. That works if no two vertices share an item, as with
 * a scan's UVs or our own normals; and it is as compact as a search if there are not many more items than vertices.
 */
function splitAsChannel(
  corners: Uint32Array,
  vertexCount: number,
  { values, indices, size }: IndexedChannel,
): Split | null {
  const itemCount = values.length / size;
  if (itemCount < vertexCount || itemCount > 1.25 * vertexCount) return null;
  const cornerOf = new Uint32Array(itemCount).fill(NONE);
  for (let corner = 0; corner < corners.length; corner++) {
    const item = indices[corner];
    if (item >= itemCount || corners[corner] >= vertexCount) return null;
    if (cornerOf[item] === NONE) cornerOf[item] = corner;
    else if (corners[cornerOf[item]] !== corners[corner]) return null;
  }
  return { indices, cornerOf };
}

/** Gives a vertex a copy for each distinct set of attributes among its corners. */
function splitVertices(corners: Uint32Array, vertexCount: number, channels: IndexedChannel[]): Split {
  const direct = channels.length === 1 && splitAsChannel(corners, vertexCount, channels[0]);
  if (direct) return direct;
  const indices = new Uint32Array(corners.length);
  let cornerOf = new Uint32Array(vertexCount).fill(NONE);
  let nextCopy = new Uint32Array(vertexCount);
  let count = vertexCount;
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = corners[corner];
    if (vertex >= vertexCount) {
      indices[corner] = NONE;
      continue;
    }
    if (cornerOf[vertex] === NONE) cornerOf[vertex] = corner;
    let copy = vertex;
    for (let compared = 1; !agree(channels, cornerOf[copy], corner); compared++) {
      copy = nextCopy[copy];
      if (copy !== 0 && compared < MOST_COMPARED) continue;
      copy = count++;
      cornerOf = grown(cornerOf, count);
      nextCopy = grown(nextCopy, count);
      cornerOf[copy] = corner;
      nextCopy[copy] = nextCopy[vertex];
      nextCopy[vertex] = copy;
    }
    indices[corner] = copy;
  }
  return { indices, cornerOf: cornerOf.subarray(0, count) };
}

/** For each vertex, the entry of `indices` at its corner. */
function itemsAt(cornerOf: Uint32Array, indices: Uint32Array): Uint32Array {
  const items = new Uint32Array(cornerOf.length);
  for (let i = 0; i < items.length; i++) items[i] = cornerOf[i] === NONE ? NONE : indices[cornerOf[i]];
  return items;
}

/** As `gather`, but an item out of range becomes `blank`. Without `items`, the first `count` are taken. */
function pick(values: Float32Array, size: number, count: number, items: Uint32Array | null, blank: number) {
  if (!items && values.length === count * size) return values;
  const result = new Float32Array(count * size);
  for (let i = 0; i < count; i++) {
    const at = (items ? items[i] : i) * size;
    for (let k = 0; k < size; k++) result[i * size + k] = at + size <= values.length ? values[at + k] : blank;
  }
  return result;
}

/** Turns a mesh of triangles with separately indexed attributes into one with a single index. */
export function weldCorners(mesh: PolygonMesh): MeshPart {
  const { positions, corners, materials, faceMaterials } = mesh;
  const channels = CHANNEL_NAMES.flatMap((name) => {
    const { values, indices } = mesh[name] ?? {};
    const ownIndices = indices && !areEqual(indices, corners) ? indices : null;
    return values ? [{ name, values, indices: ownIndices, size: ATTRIBUTE_SIZES[name] }] : [];
  });
  const indexed = channels.flatMap(({ indices, ...channel }) => (indices ? [{ ...channel, indices }] : []));
  const split = indexed.length > 0 ? splitVertices(corners, positions.length / 3, indexed) : null;
  const count = split?.cornerOf.length ?? positions.length / 3;
  const vertices = split && itemsAt(split.cornerOf, corners);
  const attributes: VertexAttributes = {};
  for (const { name, values, indices, size } of channels) {
    const items = !split || indices === split.indices ? null : indices ? itemsAt(split.cornerOf, indices) : vertices;
    const picked = pick(values, size, count, items, name === 'colors' ? 1 : 0);
    attributes[name] = name.startsWith('uv') ? flipV(picked.slice()) : picked;
  }
  return {
    materials,
    materialSlots: faceMaterials,
    positions: vertices ? gather(positions, 3, vertices) : positions,
    indices: split?.indices ?? corners,
    attributes,
  };
}
