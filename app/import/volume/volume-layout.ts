// The bytes of a volume file, as docs/scene-cache.md gives them.
import type { Vec3 } from '../../document/vector';
import { header } from '../cache-layout';

/** In voxels. A brick also has the samples on its cell's far faces. */
export const CELL_SIDE = 8;
export const BRICK_SIDE = CELL_SIDE + 1;
export const BRICK_SAMPLES = BRICK_SIDE ** 3;
export const BRICK_BYTES = 1472;
export const RECORD_BYTES = 16;
const FULL = 65_535;

export const volumeHeader = (cells: number, bricks: number, hasHeat: boolean): Buffer =>
  header('TSVL', [cells, bricks, Number(hasHeat)]);

export interface BrickRange {
  leastCode: number;
  greatest: number;
}

/** Fills the brick with each sample's share of the greatest. */
export function packBrick(samples: ArrayLike<number>, brick: Uint16Array): BrickRange {
  let least = Infinity;
  let greatest = 0;
  for (let at = 0; at < BRICK_SAMPLES; at++) {
    if (samples[at] < least) least = samples[at];
    if (samples[at] > greatest) greatest = samples[at];
  }
  const codesPerUnit = greatest && FULL / greatest;
  for (let at = 0; at < BRICK_SAMPLES; at++) brick[at] = (samples[at] * codesPerUnit + 0.5) | 0;
  return { leastCode: (least * codesPerUnit + 0.5) | 0, greatest };
}

/** `depthPerVoxel` is the optical depth at a density of 1. */
export function writeRecord(
  record: Buffer,
  cell: Vec3,
  density: BrickRange,
  depthPerVoxel: number,
  greatestHeat = 0,
): void {
  cell.forEach((index, axis) => record.writeInt16LE(index, 2 * axis));
  record.writeUInt16LE(density.leastCode, 6);
  record.writeFloatLE(density.greatest * depthPerVoxel, 8);
  record.writeFloatLE(greatestHeat, 12);
}
