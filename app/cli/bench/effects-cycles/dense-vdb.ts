// Samples functions of position into a .vdb file.
import { compose } from '../../../document/affine';
import type { Vec3 } from '../../../document/vector';
import { add, scale } from '../../../document/vector-math';
import { tinyVdb, type TinyGrid } from '../../../import/volume/tiny-vdb';

export interface DenseGrid {
  name: string;
  /** Of a position. Only what is above 0 is stored. */
  valueAt: (position: Vec3) => number;
}

/** Where the samples lie. */
export interface Lattice {
  corner: Vec3;
  voxelSize: number;
  voxels: Vec3;
}

function sampled({ name, valueAt }: DenseGrid, { corner, voxelSize, voxels }: Lattice): TinyGrid {
  const values: TinyGrid['values'] = [];
  for (let x = 0; x < voxels[0]; x++)
    for (let y = 0; y < voxels[1]; y++)
      for (let z = 0; z < voxels[2]; z++) {
        const at: Vec3 = [x, y, z];
        const value = valueAt(add(corner, scale(at, voxelSize)));
        if (value > 0) values.push({ at, value });
      }
  const transform = compose(corner, [0, 0, 0, 1], [voxelSize, voxelSize, voxelSize]);
  // Blender finds a grid by this name, and not by that of its entry.
  return { name, values, transform, metadata: { name } };
}

export function denseVdb(grids: DenseGrid[], lattice: Lattice): Buffer {
  return tinyVdb(grids.map((grid) => sampled(grid, lattice)));
}
