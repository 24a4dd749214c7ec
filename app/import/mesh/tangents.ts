import { loadMikkTSpace } from '../decoders';
import { gather, reindexed, type MeshPart } from './mesh-part';

/** MikkTSpace needs about 400 bytes a triangle, in 32-bit WebAssembly memory. Past this the tracer derives tangents. */
const MOST_TRIANGLES = 4_000_000;
const NONE = -1;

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

/** Adds the MikkTSpace tangents that glTF prescribes for a normal map on a part without any. Values must be finite. */
export function withTangents(part: MeshPart): MeshPart {
  const { indices, attributes } = part;
  const uvs = part.tangentsFrom && attributes[part.tangentsFrom];
  if (!uvs || !attributes.normals || attributes.tangents || indices.length / 3 > MOST_TRIANGLES) return part;
  const tangents = loadMikkTSpace().generateTangents(
    new Float32Array(gather(part.positions, 3, indices)),
    gather(attributes.normals, 3, indices),
    gather(uvs, 2, indices),
  );
  // MikkTSpace has v running up the image, and ours runs down.
  for (let sign = 3; sign < tangents.length; sign += 4) tangents[sign] = -tangents[sign];
  return splitByTangent(part, tangents);
}
