import { totalmem } from 'node:os';
import type { NativeTracer, TracerOptions } from './addon';

/** Of a container's limit. The rest is for Node, the trees' builders and the image that is saved. */
const HOST_SHARE = 0.75;

/**
 * Opens a tracer that keeps within a container's memory limit, which the machine's free memory does not show.
 * With no limit, Node reports nothing, 0 or 2^64.
 */
export function openTracer<Tracer extends NativeTracer>(
  addon: { Tracer: new (options: TracerOptions) => Tracer },
  options: TracerOptions,
  limitBytes = process.constrainedMemory(),
): Tracer {
  const isLimited = limitBytes > 0 && limitBytes < totalmem();
  return new addon.Tracer(isLimited ? { hostBudgetBytes: Math.floor(limitBytes * HOST_SHARE), ...options } : options);
}
