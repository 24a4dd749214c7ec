import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Vec3 } from '../../../../document/vector';
import { length, subtract } from '../../../../document/vector-math';
import { material } from '../../scene-parts';
import { denseVdb, type Lattice } from '../dense-vdb';
import type { EffectScene } from '../effect-scene';
import { lens, sun, swell } from './parts';

const LATTICE: Lattice = { corner: [-1, -0.15, -0.625], voxelSize: 1 / 64, voxels: [128, 88, 80] };
/** A centre and a radius. */
// prettier-ignore
const PUFFS: [Vec3, number][] = [
  [[0, 0.25, 0], 0.38], [[-0.12, 0.66, -0.05], 0.28], [[0.2, 0.55, 0], 0.22], [[0.42, 0.2, 0.08], 0.26],
  [[-0.42, 0.24, 0.05], 0.28], [[0.68, 0.1, 0], 0.15], [[-0.7, 0.1, 0.05], 0.14], [[-0.1, 0.14, 0.28], 0.2],
];
/** Frequencies and heights. */
// prettier-ignore
const BILLOWS = [[4.5, 0.15], [10, 0.085], [21, 0.04]];
const MOST_BILLOW = 0.15;
const EDGE_METRES = 0.025;

function densityAt(position: Vec3): number {
  const inPuffs = Math.max(...PUFFS.map(([centre, radius]) => radius - length(subtract(position, centre))));
  const depth = Math.min(inPuffs, 1.6 * position[1]);
  if (depth < -MOST_BILLOW) return 0;
  const billows = BILLOWS.reduce((sum, [size, height], at) => sum + height * Math.abs(swell(position, size, at)), 0);
  return Math.min((depth + billows - 0.025) / EDGE_METRES, 1);
}

/** A heap of cloud in a low sun. It writes its grid in `folder`. */
export async function cloud(folder: string): Promise<EffectScene> {
  const file = join(folder, 'cloud.vdb');
  await writeFile(file, denseVdb([{ name: 'density', valueAt: densityAt }], LATTICE));
  const vapour = material('vapour', { baseColor: [0.98, 0.98, 0.98], density: 28, scatterAnisotropy: 0.3 });
  return {
    things: [{ shape: { kind: 'volume', file }, material: vapour }],
    sky: [0.06, 0.14, 0.34],
    suns: [sun('sun', [0.85, 0.5, 0.3], [1, 0.8, 0.52], 5.2), sun('glow', [-0.8, -0.1, 0.5], [1, 0.75, 0.75], 0.9)],
    camera: lens([0, 0.2, 5], [0, 0.45, 0], 17.5),
    bounces: 32,
    samples: 128,
  };
}
