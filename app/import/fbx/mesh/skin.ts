import { fromColumnMajor, multiply, transformNormal, transformPoint } from '../../../document/affine';
import type { Affine, Vec3 } from '../../../document/vector';
import { cross, dot, scale } from '../../../document/vector-math';
import { LIMITS, checkLimit } from '../../limits';
import type { Channel } from '../../mesh/polygon-mesh';
import type { Reading } from '../reading';
import { Fields } from '../records/record';
import { linked, type FbxObject } from '../scene/fbx-document';
import type { PlacedNode } from '../scene/node-tree';

const MATRIX_SIZE = 12;

/** For each vertex, the sum of its weights and that of its bones' weighted matrices. */
export interface SkinSums {
  weights: Float64Array;
  matrices: Float64Array;
}

/** A singular matrix gives zeros. */
function invert(m: Affine): Affine {
  const [x, y, z, offset] = [0, 1, 2, 3].map((column): Vec3 => [m[column], m[column + 4], m[column + 8]]);
  const determinant = dot(x, cross(y, z));
  const rows = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, determinant && 1 / determinant));
  return rows.flatMap((row) => [...row, -dot(row, offset)]);
}

/** From the node of the mesh to the bone, as they stood when they were bound. */
async function bindTransform(cluster: Fields, node: PlacedNode): Promise<Affine | null> {
  const toBone = await cluster.numbers('Transform', Float64Array);
  if (toBone.length >= 16) return fromColumnMajor(toBone);
  const boneWorld = await cluster.numbers('TransformLink', Float64Array);
  return boneWorld.length >= 16 ? multiply(invert(fromColumnMajor(boneWorld)), node.world) : null;
}

/** The matrices lead back into the mesh's own space at `node`, so the mesh is placed like any other. */
export async function sumSkin(
  { nodes }: Reading,
  skin: FbxObject,
  node: PlacedNode,
  vertexCount: number,
): Promise<SkinSums> {
  checkLimit(vertexCount, Math.floor(LIMITS.bufferBytes / (8 * MATRIX_SIZE)), 'vertices in one skinned mesh');
  const sums = { weights: new Float64Array(vertexCount), matrices: new Float64Array(vertexCount * MATRIX_SIZE) };
  const toMesh = invert(multiply(node.world, node.geometric));
  for (const cluster of new Set(linked(skin, 'Deformer'))) {
    const fields = Fields.of(cluster.record);
    const bone = nodes.get(linked(cluster, 'Model')[0]);
    const bind = await bindTransform(fields, node);
    if (!bone || !bind) continue;
    const matrix = [toMesh, bone.world, bind, node.geometric].reduce(multiply);
    const weights = await fields.numbers('Weights', Float64Array);
    (await fields.numbers('Indexes', Uint32Array)).forEach((vertex, i) => {
      if (!(weights[i] > 0) || vertex >= vertexCount) return;
      sums.weights[vertex] += weights[i];
      for (let k = 0; k < MATRIX_SIZE; k++) sums.matrices[vertex * MATRIX_SIZE + k] += weights[i] * matrix[k];
    });
  }
  return sums;
}

/** Gives a vertex's matrix, in an array that it reuses, or null if no bone holds the vertex. */
function matrixFinder({ weights, matrices }: SkinSums): (vertex: number) => Affine | null {
  const matrix = new Array<number>(MATRIX_SIZE).fill(0);
  return (vertex) => {
    if (!weights[vertex]) return null;
    for (let k = 0; k < MATRIX_SIZE; k++) matrix[k] = matrices[vertex * MATRIX_SIZE + k] / weights[vertex];
    return matrix;
  };
}

const vectorAt = (values: ArrayLike<number>, item: number): Vec3 => [
  values[item * 3],
  values[item * 3 + 1],
  values[item * 3 + 2],
];

export function skinPositions(sums: SkinSums, positions: Float64Array): void {
  const matrixOf = matrixFinder(sums);
  for (let vertex = 0; vertex < sums.weights.length; vertex++) {
    const matrix = matrixOf(vertex);
    if (matrix) positions.set(transformPoint(matrix, vectorAt(positions, vertex)), vertex * 3);
  }
}

/** Corners that shared a normal may follow different bones, so each gets its own. */
export function skinnedNormals(sums: SkinSums, normals: Required<Channel>, corners: Uint32Array): Required<Channel> {
  const matrixOf = matrixFinder(sums);
  const values = new Float32Array(corners.length * 3);
  const indices = normals.indices.map((item, corner) => {
    const [normal, matrix] = [vectorAt(normals.values, item), matrixOf(corners[corner])];
    values.set(matrix ? transformNormal(matrix, normal) : normal, corner * 3);
    return item * 3 < normals.values.length ? corner : corners.length;
  });
  return { values, indices };
}
