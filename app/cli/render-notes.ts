// What `render` says on stderr.
import type { DeviceInfo, MemoryStats, TracerStats } from '../document/stats';
import { megabytes } from './figures';
import type { Size } from './flag-values';

export function describeDevice({ kind, name, reason }: DeviceInfo): string {
  return `Device: ${kind.toUpperCase()}, ${name}${reason ? ` (${reason})` : ''}`;
}

/** Such as "textures 512, film 63.3", in MB. */
export function listHostUses({ uses }: MemoryStats): string {
  const moved = uses.filter(({ hostBytes }) => hostBytes > 0);
  return moved.map(({ use, hostBytes }) => `${use} ${megabytes(hostBytes)}`).join(', ');
}

export function describeHostMemory(memory: MemoryStats): string {
  const { hostBytes, usableBytes, budgetBytes } = memory;
  const limit = usableBytes < budgetBytes ? 'other programs leave' : 'the budget is';
  const amount = `${megabytes(hostBytes)} MB (${listHostUses(memory)})`;
  return `In host memory: ${amount}, since ${limit} ${megabytes(usableBytes)} MB. The image is the same, but slower.`;
}

export function describeResult(out: string, { width, height }: Size, { samples, seconds, rays }: TracerStats): string {
  const speed = seconds > 0 ? `, ${(rays / seconds / 1e6).toFixed(1)} Mrays/s` : '';
  return `Saved ${out}: ${width}x${height}, ${samples} spp in ${seconds.toFixed(2)} s${speed}`;
}
