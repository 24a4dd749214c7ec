import { counted } from '../app/document/counted';
import type { SceneCounts } from '../app/document/scene';

export const MIB = 1024 * 1024;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Such as "12 triangles, 1 point". Triangles show as 0 only where there is nothing else either. */
export function formatShapes({ triangles, points, curves, voxels }: Partial<SceneCounts>): string {
  const counts = Object.entries({ triangle: triangles, point: points, strand: curves, voxel: voxels });
  return counts.flatMap(([noun, count]) => (count ? counted(count, noun) : [])).join(', ') || counted(0, 'triangle');
}

/** Three figures below 100, and whole numbers from there on. */
export function formatMeasure(value: number): string {
  const decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function formatMegabytes(bytes: number): string {
  if (bytes === 0) return '0 MB';
  return bytes < 0.005 * MIB ? '< 0.01 MB' : `${formatMeasure(bytes / MIB)} MB`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${formatMeasure(ms)} ms`;
  if (ms < 100_000) return `${formatMeasure(ms / 1000)} s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** No finer than a guess deserves. */
export function formatTimeLeft(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds < 90) return `${Math.ceil(seconds)} s left`;
  return minutes < 90 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

export function formatRate(perSecond: number): string {
  if (perSecond >= 1e9) return `${formatMeasure(perSecond / 1e9)} G`;
  return perSecond >= 1e6 ? `${formatMeasure(perSecond / 1e6)} M` : `${formatMeasure(perSecond / 1e3)} k`;
}

export function formatPercent(fraction: number): string {
  return `${Math.round(fraction * 100)}%`;
}

/** A box's sides, in the unit that suits the longest. */
export function formatSize(sidesMetres: number[]): string {
  const longest = Math.max(...sidesMetres);
  const [unit, metres] =
    longest >= 1000
      ? ['km', 1000]
      : longest >= 0.1
        ? ['m', 1]
        : longest >= 1e-4 || longest === 0
          ? ['mm', 0.001]
          : ['µm', 1e-6];
  return `${sidesMetres.map((side) => formatMeasure(side / metres)).join(' × ')} ${unit}`;
}
