// What the swatches of hair and of volumes are traced on, in place of the ball.
import type { MeshFile } from '../document/scene';
import type { Vec3 } from '../document/vector';
import { strandFile } from './cache-layout';
import { contentId, type SceneCache } from './scene-cache';
import {
  BRICK_BYTES,
  BRICK_SAMPLES,
  BRICK_SIDE,
  CELL_SIDE,
  packBrick,
  RECORD_BYTES,
  volumeHeader,
  writeRecord,
} from './volume/volume-layout';

const STRANDS = 600;
const SEGMENTS = 12;
const STRAND_RADIUS = 0.012;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Hair that falls from a crown, round as a head, so that it shows its highlights. */
export async function storeTuft(cache: SceneCache): Promise<MeshFile> {
  const points = Array.from({ length: STRANDS }, (_, strand) =>
    Array.from({ length: SEGMENTS + 1 }, (_, vertex) => {
      const along = vertex / SEGMENTS;
      const reach = 0.78 + (0.2 * strand) / STRANDS;
      const tilt = along * (2.2 + 0.3 * Math.sin(7 * strand)) + 0.05;
      const turn = strand * GOLDEN_ANGLE + 0.2 * Math.sin(5 * along);
      const out = reach * Math.sin(tilt);
      const radius = vertex === SEGMENTS ? -STRAND_RADIUS : STRAND_RADIUS;
      return [out * Math.sin(turn), reach * Math.cos(tilt), out * Math.cos(turn), radius];
    }),
  );
  const pieces = strandFile({ points: Float32Array.from(points.flat(2)) });
  return {
    ...(await cache.store('mesh', contentId(pieces), () => pieces)),
    bounds: { min: [-1, -1, -1], max: [1, 1, 1] },
    strands: { count: STRANDS, segments: STRANDS * SEGMENTS },
  };
}

/** Along each side. */
const CELLS = 3;
const SIDE = CELLS * CELL_SIDE;
const OPTICAL_DEPTH = 8;

const placeIn = (index: number, side: number): Vec3 => [
  index % side,
  Math.floor(index / side) % side,
  Math.floor(index / side ** 2),
];

/** A lumpy ball that is hottest in the middle: its density and its heat at a voxel, from 0 to 1. */
function puffAt(voxel: number[]): [number, number] {
  const [x, y, z] = voxel.map((at) => (2 * at) / SIDE - 1);
  const lumps = Math.sin(6 * x + 1) * Math.sin(5 * y + 2) * Math.sin(6 * z);
  const depth = Math.max(0.85 + 0.15 * lumps - Math.hypot(x, y, z), 0);
  return [Math.min(8 * depth, 1), Math.min(1.2 * depth, 1) ** 0.7];
}

export async function storePuff(cache: SceneCache): Promise<MeshFile> {
  const cells = CELLS ** 3;
  const bricks = new Uint8Array(2 * BRICK_BYTES * cells);
  const records = Buffer.alloc(RECORD_BYTES * cells);
  for (let cell = 0; cell < cells; cell++) {
    const place = placeIn(cell, CELLS);
    const samples = Array.from({ length: BRICK_SAMPLES }, (_, at) =>
      puffAt(placeIn(at, BRICK_SIDE).map((step, axis) => CELL_SIDE * place[axis] + step)),
    );
    const [density, heat] = [0, 1].map((field) => {
      const values = samples.map((sample) => sample[field]);
      return packBrick(values, new Uint16Array(bricks.buffer, (2 * cell + field) * BRICK_BYTES));
    });
    writeRecord(records.subarray(RECORD_BYTES * cell), place, density, OPTICAL_DEPTH / SIDE, heat.greatest);
  }
  const pieces = [volumeHeader(cells, cells, true), bricks, records];
  return {
    ...(await cache.store('mesh', contentId(pieces), () => pieces)),
    bounds: { min: [0, 0, 0], max: [SIDE, SIDE, SIDE] },
    volume: { voxels: SIDE ** 3, hasHeat: true },
  };
}
