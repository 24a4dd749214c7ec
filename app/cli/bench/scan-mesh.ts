import type { Vec3 } from '../../document/vector';

export interface ScanMesh {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
}

const RING_RADIUS = 1;
const TUBE_RADIUS = 0.4;
/** Waves along the ring and round the tube, and their height: from lumps down to a fine grain. */
const BUMPS = [
  [3, 2, 0.08],
  [13, 7, 0.025],
  [59, 23, 0.006],
  [241, 101, 0.0012],
];
/** How far a vertex strays from its place in the grid, in cells. */
const JITTER = 0.6;

/** From 0 to 1, and the same on every run. */
export function noise(seed: number): number {
  let bits = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

/** From -0.5 to 0.5 on each axis. */
export const chanceOffset = (seed: number): Vec3 => [0, 1, 2].map((axis) => noise(3 * seed + axis + 1) - 0.5) as Vec3;

function setVertex({ positions, normals }: ScanMesh, vertex: number, along: number, around: number): void {
  let radius = TUBE_RADIUS;
  let slopeAlong = 0;
  let slopeAround = 0;
  for (const [wavesAlong, wavesAround, height] of BUMPS) {
    radius += height * Math.sin(wavesAlong * along) * Math.sin(wavesAround * around);
    slopeAlong += height * wavesAlong * Math.cos(wavesAlong * along) * Math.sin(wavesAround * around);
    slopeAround += height * wavesAround * Math.sin(wavesAlong * along) * Math.cos(wavesAround * around);
  }
  const reach = RING_RADIUS + radius * Math.cos(around);
  const outward = Math.cos(around) + (slopeAround / radius) * Math.sin(around);
  const upward = Math.sin(around) - (slopeAround / radius) * Math.cos(around);
  const forward = -slopeAlong / reach;
  const length = Math.sqrt(outward ** 2 + upward ** 2 + forward ** 2);
  const [cos, sin] = [Math.cos(along), Math.sin(along)];
  positions.set([reach * cos, radius * Math.sin(around), reach * sin], 3 * vertex);
  normals.set(
    [(outward * cos - forward * sin) / length, upward / length, (outward * sin + forward * cos) / length],
    3 * vertex,
  );
}

/** A closed, lumpy ring of small, irregular triangles, as a scanner gives. It has `triangles` or a few more. */
export function makeScanMesh(triangles: number): ScanMesh {
  const columns = Math.max(Math.round(Math.sqrt(triangles / 5)), 3);
  const rows = Math.max(Math.ceil(triangles / 2 / columns), 3);
  const vertices = (rows + 1) * (columns + 1);
  const mesh: ScanMesh = {
    positions: new Float32Array(3 * vertices),
    normals: new Float32Array(3 * vertices),
    uvs: new Float32Array(2 * vertices),
    indices: new Uint32Array(6 * rows * columns),
  };
  for (let row = 0, vertex = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++, vertex++) {
      // The last row and column repeat the first, with other UVs.
      const cell = (row % rows) * columns + (column % columns);
      const u = ((row % rows) + JITTER * noise(3 * cell)) / rows;
      const v = ((column % columns) + JITTER * noise(3 * cell + 1)) / columns;
      setVertex(mesh, vertex, 2 * Math.PI * u, 2 * Math.PI * v);
      mesh.uvs.set([row < rows ? u : 1, column < columns ? v : 1], 2 * vertex);
      if (row === rows || column === columns) continue;
      const [a, b, c, d] = [vertex, vertex + 1, vertex + columns + 2, vertex + columns + 1];
      mesh.indices.set(noise(3 * cell + 2) < 0.5 ? [a, b, c, a, c, d] : [a, b, d, b, c, d], 6 * cell);
    }
  }
  return mesh;
}
