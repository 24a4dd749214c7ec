import type { TextureSlot, UvSet } from '../../document/material';
import { UV_NAMES } from '../cache-layout';
import { loadMikkTSpace } from '../decoders';
import { gather, reindexed, type MeshPart } from './mesh-part';

/** MikkTSpace needs about 400 bytes a triangle, in 32-bit WebAssembly memory. Past this the tracer derives tangents. */
const MOST_TRIANGLES = 4_000_000;
const NONE = -1;

/** The UVs that a part's tangents follow. */
export interface TangentUvs {
  uvSet: UvSet;
  /** By material id: that of the texture which the tangents are for. */
  transforms: Map<string, TextureSlot['transform'] | undefined>;
}

/** Gives each vertex one copy for each distinct tangent among the corners that use it. */
function splitByTangent(part: MeshPart, cornerTangents: Float32Array): MeshPart {
  const { indices } = part;
  const newestCopy = new Int32Array(part.positions.length / 3).fill(NONE);
  const olderCopy = new Int32Array(indices.length);
  const cornerOfCopy = new Uint32Array(indices.length);
  const newIndices = new Uint32Array(indices.length);
  const sameTangent = (a: number, b: number): boolean => {
    for (let k = 0; k < 4; k++) if (cornerTangents[a * 4 + k] !== cornerTangents[b * 4 + k]) return false;
    return true;
  };
  let copies = 0;
  indices.forEach((vertex, corner) => {
    let copy = newestCopy[vertex];
    while (copy !== NONE && !sameTangent(cornerOfCopy[copy], corner)) copy = olderCopy[copy];
    if (copy === NONE) {
      copy = copies++;
      cornerOfCopy[copy] = corner;
      olderCopy[copy] = newestCopy[vertex];
      newestCopy[vertex] = copy;
    }
    newIndices[corner] = copy;
  });
  const corners = cornerOfCopy.subarray(0, copies);
  const split = reindexed(
    part,
    corners.map((corner) => indices[corner]),
    newIndices,
  );
  return { ...split, attributes: { ...split.attributes, tangents: gather(cornerTangents, 4, corners) } };
}

/** The triangles whose three corners differ. The library crashes on some of the others, and no ray can hit them. */
function openTriangles(positions: Float32Array, indices: Uint32Array): Uint32Array {
  const same = (cornerA: number, cornerB: number): boolean => {
    const a = indices[cornerA] * 3;
    const b = indices[cornerB] * 3;
    return (
      positions[a] === positions[b] && positions[a + 1] === positions[b + 1] && positions[a + 2] === positions[b + 2]
    );
  };
  return new Uint32Array(indices.length / 3)
    .map((_, triangle) => triangle)
    .filter((t) => !same(3 * t, 3 * t + 1) && !same(3 * t, 3 * t + 2) && !same(3 * t + 1, 3 * t + 2));
}

/** Gives three corners for each of `triangles`, as the image sees them: its vectors must turn and mirror with it. */
function imageUvs(part: MeshPart, triangles: Uint32Array, uvs: Float32Array, transforms: TangentUvs['transforms']) {
  const turns = part.materials.map((id) => {
    const [a = 1, b = 0, , d = 0, e = 1] = transforms.get(id) ?? [];
    const keepsAxes = a >= 0 && e >= 0 && b === 0 && d === 0;
    const size = Math.hypot(a, b, d, e);
    return keepsAxes || !Number.isFinite(size) ? null : [a, b, d, e].map((value) => value / size);
  });
  const corners = gather(uvs, 2, gather(part.indices, 3, triangles));
  triangles.forEach((triangle, index) => {
    const turn = turns[part.materialSlots?.[triangle] ?? 0];
    if (!turn) return;
    for (let at = index * 6; at < index * 6 + 6; at += 2) {
      const [u, v] = [corners[at], corners[at + 1]];
      corners[at] = turn[0] * u + turn[1] * v;
      corners[at + 1] = turn[2] * u + turn[3] * v;
    }
  });
  return corners;
}

/** Adds the MikkTSpace tangents that glTF prescribes for a part without any. Values must be finite. */
export function withTangents(part: MeshPart, { uvSet, transforms }: TangentUvs): MeshPart {
  const { indices, attributes } = part;
  const uvs = attributes[UV_NAMES[uvSet]];
  if (!uvs || !attributes.normals || attributes.tangents || indices.length / 3 > MOST_TRIANGLES) return part;
  const positions = new Float32Array(part.positions);
  const triangles = openTriangles(positions, indices);
  if (triangles.length === 0) return part;
  const corners = gather(indices, 3, triangles);
  const found = loadMikkTSpace().generateTangents(
    gather(positions, 3, corners),
    gather(attributes.normals, 3, corners),
    imageUvs(part, triangles, uvs, transforms),
  );
  const tangents = new Float32Array(indices.length * 4);
  triangles.forEach((triangle, index) => {
    for (let k = 0; k < 12; k++) {
      const value = found[index * 12 + k];
      // MikkTSpace has v running up the image and ours runs down, so the bitangent's sign flips.
      if (Number.isFinite(value)) tangents[triangle * 12 + k] = k % 4 === 3 ? -value : value;
    }
  });
  return splitByTangent(part, tangents);
}
