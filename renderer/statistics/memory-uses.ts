import type { MemoryStats, MemoryUse } from '../../app/document/stats';
import { seriesColor } from '../widgets/ShareBar';

export const USES: Record<MemoryUse, { label: string; hint: string }> = {
  accelerationStructure: {
    label: 'Trees',
    hint: 'The acceleration structure, which leads rays to their triangles, points, strands and volumes',
  },
  geometry: {
    label: 'Geometry',
    hint: 'Triangles, points and strands, and the normals, colours and UVs that shade them',
  },
  textures: { label: 'Textures', hint: 'Images at every level of detail, and the environment' },
  paths: { label: 'Paths', hint: 'The pool of paths in flight. A smaller pool is slower, with the same image' },
  film: { label: 'Film', hint: 'The sums of each pixel, and the image on its way to the screen' },
  denoiser: { label: 'Denoiser', hint: 'The preview filter’s images. Open Image Denoise works outside the budget' },
  localMemory: { label: 'Local memory', hint: "What the driver reserves for the kernels' stack frames" },
  context: { label: 'Context', hint: 'What the driver takes for any CUDA program' },
};

export function colorOfUse(use: MemoryUse): string {
  return seriesColor(Object.keys(USES).indexOf(use));
}

export function presentUses({ uses }: MemoryStats): MemoryStats['uses'] {
  return uses.filter(({ deviceBytes, hostBytes }) => deviceBytes + hostBytes > 0);
}
