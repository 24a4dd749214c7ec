import { transformNormal, transformPoint } from '../../document/affine';
import type { Affine } from '../../document/vector';
import { vectorAt } from '../../document/vector-math';
import { LIMITS, checkLimit } from '../limits';
import type { Channel } from '../mesh/polygon-mesh';

const MATRIX_SIZE = 12;

/** Linear blend skinning, from influences in any order. Weights are normalised, and a vertex with none stays put. */
export class SkinBlend {
  private readonly weights: Float64Array;
  private readonly sums: Float64Array;
  private readonly blend = new Array<number>(MATRIX_SIZE).fill(0);

  constructor(private readonly vertexCount: number) {
    checkLimit(vertexCount, Math.floor(LIMITS.bufferBytes / (8 * MATRIX_SIZE)), 'vertices in one skinned mesh');
    this.weights = new Float64Array(vertexCount);
    this.sums = new Float64Array(vertexCount * MATRIX_SIZE);
  }

  /** An influence with no weight, or on a vertex that the mesh lacks, counts for nothing. */
  add(vertex: number, matrix: Affine, weight: number): void {
    if (!(weight > 0 && vertex < this.vertexCount)) return;
    this.weights[vertex] += weight;
    for (let k = 0; k < MATRIX_SIZE; k++) this.sums[vertex * MATRIX_SIZE + k] += weight * matrix[k];
  }

  movePositions(positions: Float64Array): void {
    for (let vertex = 0; vertex < this.vertexCount; vertex++) {
      const matrix = this.matrixOf(vertex);
      if (matrix) positions.set(transformPoint(matrix, vectorAt(positions, vertex)), vertex * 3);
    }
  }

  /** Corners that shared a normal may follow different joints, so each gets its own. */
  turnedNormals(normals: Channel, corners: Uint32Array): Channel {
    const values = new Float32Array(corners.length * 3);
    const indices = (normals.indices ?? corners).map((item, corner) => {
      const [normal, matrix] = [vectorAt(normals.values, item), this.matrixOf(corners[corner])];
      values.set(matrix ? transformNormal(matrix, normal) : normal, corner * 3);
      return item * 3 < normals.values.length ? corner : corners.length;
    });
    return { values, indices };
  }

  /** It is good until the next call. */
  private matrixOf(vertex: number): Affine | null {
    if (!this.weights[vertex]) return null;
    for (let k = 0; k < MATRIX_SIZE; k++) this.blend[k] = this.sums[vertex * MATRIX_SIZE + k] / this.weights[vertex];
    return this.blend;
  }
}
