import { IDENTITY, fromColumnMajor, multiply } from '../../document/affine';
import type { MeshPart } from '../mesh/mesh-part';
import { once } from '../once';
import type { Accessors } from './accessors';
import { worldTransforms } from './node-tree';
import type { Gltf } from './schema';

export type Vertices = Pick<MeshPart, 'positions' | 'attributes'>;

/** Four joints and four weights for each vertex. */
export interface Influences {
  joints: Float32Array;
  weights: Float32Array;
}

const AFFINE_SIZE = 12;

/** For each of `skins`, its joints' transforms from the mesh's space to the file's, one after another. */
export async function jointMatrices(
  gltf: Gltf,
  skins: number[],
  accessors: Accessors,
): Promise<Map<number, Float64Array>> {
  const world = once(() => worldTransforms(gltf));
  const matrices = new Map<number, Float64Array>();
  await accessors.visit(
    skins,
    (skin) => [gltf.skins[skin].inverseBindMatrices ?? []].flat(),
    (skin) => {
      const { joints, inverseBindMatrices } = gltf.skins[skin];
      const binds = inverseBindMatrices === undefined ? null : accessors.elements(inverseBindMatrices).values;
      if (binds && binds.length < joints.length * 16)
        throw new Error(`skin ${skin} has fewer bind matrices than joints`);
      const transforms = joints.flatMap((node, joint) =>
        multiply(world().get(node) ?? IDENTITY, binds ? fromColumnMajor(binds.subarray(joint * 16)) : IDENTITY),
      );
      matrices.set(skin, Float64Array.from(transforms));
    },
  );
  return matrices;
}

/** Puts the weighted mean of a vertex's joints into `blend`. False if it has none. */
function blendJoints(blend: Float64Array, vertex: number, sets: Influences[], matrices: Float64Array): boolean {
  let total = 0;
  for (let k = 0; k < AFFINE_SIZE; k++) blend[k] = 0;
  for (const { joints, weights } of sets) {
    for (let at = vertex * 4; at < vertex * 4 + 4; at++) {
      const weight = weights[at];
      const first = (joints[at] | 0) * AFFINE_SIZE;
      if (!(weight > 0) || first < 0 || first >= matrices.length) continue;
      for (let k = 0; k < AFFINE_SIZE; k++) blend[k] += weight * matrices[first + k];
      total += weight;
    }
  }
  if (total !== 1) for (let k = 0; k < AFFINE_SIZE; k++) blend[k] /= total;
  return total > 0;
}

function storeUnit(values: Float32Array, at: number, x: number, y: number, z: number): void {
  const scale = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
  values[at] = x * scale;
  values[at + 1] = y * scale;
  values[at + 2] = z * scale;
}

// These do what affine.ts does, but in place: a mesh has millions of vertices.

function movePoint(m: Float64Array, values: Float64Array, at: number): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  values[at] = m[0] * x + m[1] * y + m[2] * z + m[3];
  values[at + 1] = m[4] * x + m[5] * y + m[6] * z + m[7];
  values[at + 2] = m[8] * x + m[9] * y + m[10] * z + m[11];
}

function turnTangent(m: Float64Array, values: Float32Array, at: number): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  storeUnit(
    values,
    at,
    m[0] * x + m[1] * y + m[2] * z,
    m[4] * x + m[5] * y + m[6] * z,
    m[8] * x + m[9] * y + m[10] * z,
  );
}

/** The determinant of the matrix whose rows are (x, y, z) and the rows of `m` that start at `a` and `b`. */
const volume = (x: number, y: number, z: number, m: Float64Array, a: number, b: number): number =>
  x * (m[a + 1] * m[b + 2] - m[a + 2] * m[b + 1]) +
  y * (m[a + 2] * m[b] - m[a] * m[b + 2]) +
  z * (m[a] * m[b + 1] - m[a + 1] * m[b]);

function turnNormal(m: Float64Array, values: Float32Array, at: number): void {
  const sign = volume(m[0], m[1], m[2], m, 4, 8) < 0 ? -1 : 1;
  const x = sign * values[at];
  const y = sign * values[at + 1];
  const z = sign * values[at + 2];
  storeUnit(values, at, volume(x, y, z, m, 4, 8), volume(x, y, z, m, 8, 0), volume(x, y, z, m, 0, 4));
}

/** Linear blend skinning, into the file's coordinates. Weights are normalised, and a vertex with none stays put. */
export function skinned(rest: Vertices, sets: Influences[], matrices: Float64Array): Vertices {
  const positions = new Float64Array(rest.positions);
  const normals = rest.attributes.normals?.slice();
  const tangents = rest.attributes.tangents?.slice();
  const blend = new Float64Array(AFFINE_SIZE);
  for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
    if (!blendJoints(blend, vertex, sets, matrices)) continue;
    movePoint(blend, positions, vertex * 3);
    if (normals) turnNormal(blend, normals, vertex * 3);
    if (tangents) turnTangent(blend, tangents, vertex * 4);
  }
  return { positions, attributes: { ...rest.attributes, normals, tangents } };
}
