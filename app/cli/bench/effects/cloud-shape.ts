// A cumulus at the corners of a volume's cells, sized to fill a given count of them.
import type { Vec3 } from '../../../document/vector';
import { CELL_SIDE } from '../../../import/volume/volume-layout';
import { billowAt, tileIndex } from './billows';

export interface CloudShape {
  /** Along each axis. */
  cells: Vec3;
  cellsPerMetre: number;
  /** At each corner, x first: about how many cells it lies under the surface, before the detail wears that away. */
  depths: Float32Array;
  billows: Float32Array;
}

/** Metres. The cloud stands in the middle of it. */
export const CLOUD_BOX: Vec3 = [2.4, 1.3, 1.5];
/** The most cells that the detail wears away. */
export const EROSION = 3;
const FILLED_SHARE = 0.25;
/** Texels of the billows to the metre, and metres of relief. */
const [LUMPS, LUMP_RELIEF] = [37, 0.7];
const [PUFFS, PUFF_RELIEF] = [149, 0.12];
/** How steeply the depth falls towards the box, so that the box cuts nothing off. */
const WALL_SLOPE = 4;

/** Coordinates are from the middle of the box. */
function roughDepthAt(billows: Float32Array, x: number, y: number, z: number): number {
  const overBase = y + 0.25;
  const body = -Math.sqrt((0.6 * x) ** 2 + (overBase * (overBase < 0 ? 2 : 0.9)) ** 2 + z ** 2);
  const lumps = billowAt(billows, LUMPS * x, LUMPS * y, LUMPS * z);
  return body - LUMP_RELIEF * lumps - PUFF_RELIEF * billowAt(billows, PUFFS * z, PUFFS * x, PUFFS * y);
}

/** From a cell's first corner to each of its eight. */
export const cornerOffsets = ([across, high]: Vec3): number[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => (bits & 1) + (across + 1) * (((bits >> 1) & 1) + (high + 1) * (bits >> 2)));

/** The depth that so many cells pass at one of their corners. */
function levelThatFills(worn: Float32Array, cells: Vec3, count: number): number {
  const offsets = cornerOffsets(cells);
  const deepest = new Float32Array(worn.length - offsets[7]).fill(-Infinity);
  for (const offset of offsets)
    for (let at = 0; at < deepest.length; at++) deepest[at] = Math.max(deepest[at], worn[at + offset]);
  return deepest.sort()[deepest.length - count - 1];
}

/** About `count` cells hold something at a corner, and a few more only between their corners. */
export function shapeCloud(billows: Float32Array, count: number): CloudShape {
  const cellsPerMetre = Math.cbrt(count / FILLED_SHARE / CLOUD_BOX.reduce((volume, side) => volume * side));
  const cells = CLOUD_BOX.map((side) => Math.ceil(side * cellsPerMetre)) as Vec3;
  const [across, high, deep] = cells;
  const depths = new Float32Array((across + 1) * (high + 1) * (deep + 1));
  const worn = new Float32Array(depths.length);
  const toWall = new Float32Array(depths.length);
  const metresAt = (corner: number, side: number): number => (corner - side / 2) / cellsPerMetre;
  for (let k = 0, at = 0; k <= deep; k++)
    for (let j = 0; j <= high; j++)
      for (let i = 0; i <= across; i++, at++) {
        toWall[at] = Math.min(i, across - i, j, high - j, k, deep - k);
        depths[at] = cellsPerMetre * roughDepthAt(billows, metresAt(i, across), metresAt(j, high), metresAt(k, deep));
        const wear = EROSION * billows[tileIndex(CELL_SIDE * i, CELL_SIDE * j, CELL_SIDE * k)];
        worn[at] = toWall[at] > 0 ? depths[at] - wear : -Infinity;
      }
  const level = levelThatFills(worn, cells, count);
  const underSurface = depths.map((depth, at) => Math.min(depth - level, WALL_SLOPE * toWall[at]));
  return { cells, cellsPerMetre, depths: underSurface, billows };
}
