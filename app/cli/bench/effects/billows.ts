// Noise that is made once and then repeated, so that a billion voxels cost a look-up each.
import { noise } from '../scan-mesh';

export const TILE_SIDE = 64;
const WRAP = TILE_SIDE - 1;
/** Puffs along a side, and their weight. */
const OCTAVES = [
  [4, 0.6],
  [8, 0.27],
  [16, 0.13],
];

export const tileIndex = (x: number, y: number, z: number): number =>
  (x & WRAP) + TILE_SIDE * ((y & WRAP) + TILE_SIDE * (z & WRAP));

export const mix = (from: number, to: number, share: number): number => from + share * (to - from);

/** From each texel to the nearest of some scattered points, in their spacings, up to 1. */
function distancesToPuffs(puffs: number): Float32Array {
  const squares = new Float32Array(TILE_SIDE ** 3).fill(1);
  const spacing = TILE_SIDE / puffs;
  for (let puff = 0; puff < puffs ** 3; puff++) {
    const [cx, cy, cz] = [0, 1, 2].map(
      (axis) => spacing * ((Math.floor(puff / puffs ** axis) % puffs) + noise(3 * puff + axis + puffs ** 4)),
    );
    for (let z = Math.ceil(cz - spacing); z < cz + spacing; z++)
      for (let y = Math.ceil(cy - spacing); y < cy + spacing; y++)
        for (let x = Math.ceil(cx - spacing); x < cx + spacing; x++) {
          const at = tileIndex(x, y, z);
          squares[at] = Math.min(squares[at], ((x - cx) ** 2 + (y - cy) ** 2 + (z - cz) ** 2) / spacing ** 2);
        }
  }
  return squares.map(Math.sqrt);
}

/** From 0 in the middle of a puff to 1 at most between them. It repeats along each axis. */
export function makeBillows(): Float32Array {
  const tile = new Float32Array(TILE_SIDE ** 3);
  for (const [puffs, weight] of OCTAVES)
    distancesToPuffs(puffs).forEach((distance, at) => (tile[at] += weight * distance));
  return tile;
}

function alongRow(tile: Float32Array, x: number, j: number, k: number): number {
  const i = Math.floor(x);
  return mix(tile[tileIndex(i, j, k)], tile[tileIndex(i + 1, j, k)], x - i);
}

/** Trilinear, at a place in texels. */
export function billowAt(tile: Float32Array, x: number, y: number, z: number): number {
  const j = Math.floor(y);
  const k = Math.floor(z);
  const near = mix(alongRow(tile, x, j, k), alongRow(tile, x, j + 1, k), y - j);
  const far = mix(alongRow(tile, x, j, k + 1), alongRow(tile, x, j + 1, k + 1), y - j);
  return mix(near, far, z - k);
}
