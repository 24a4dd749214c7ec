import type { NativeTracer } from '../../engine/addon';
import { loadAddon } from '../../engine/load-addon';
import { INSTALL_DIRECTORY } from '../install-directory';

/** What a report keeps of a kernel, so that a later run can tell how it has changed. */
export interface KernelFigures {
  name: string;
  registers: number;
  frameBytes: number;
  /** Null for a kernel that the tracer does not launch, such as a baseline. */
  occupancy: number | null;
}

/** The tracer's kernels as it runs them now, and the others as compiled for its card. The CPU has no such figures. */
export function kernelFiguresOf(tracer: NativeTracer): KernelFigures[] {
  const figures = new Map<string, KernelFigures>();
  for (const { name, registers, localBytes, occupancy } of tracer.stats().kernels)
    if (registers !== null) figures.set(name, { name, registers, frameBytes: localBytes ?? 0, occupancy });
  for (const { name, arch, registers, stackBytes } of loadAddon(INSTALL_DIRECTORY).kernelBuilds())
    if (arch === tracer.device.arch && !figures.has(name))
      figures.set(name, { name, registers, frameBytes: stackBytes, occupancy: null });
  return [...figures.values()];
}
