import type { NativeTracer, TracerOptions } from '../engine/addon';
import { withFittedKernels, type FittedTracer } from '../engine/kernels/fitted-tracer';
import type { KernelCache } from '../engine/kernels/kernel-cache';
import { loadAddon } from '../engine/load-addon';
import { openTracer } from '../engine/open-tracer';
import { INSTALL_DIRECTORY } from './install-directory';

/** With the precompiled kernels in their default blocks. */
export const openDevice = (options: TracerOptions): NativeTracer => openTracer(loadAddon(INSTALL_DIRECTORY), options);

export const openFittedDevice = (options: TracerOptions, cache?: KernelCache): FittedTracer =>
  openTracer(withFittedKernels(loadAddon(INSTALL_DIRECTORY), INSTALL_DIRECTORY, cache), options);
