// What `render --kernels` means.
import type { NativeTracer, TracerOptions } from '../engine/addon';
import type { FittedTracer } from '../engine/kernels/fitted-tracer';
import { openDevice, openFittedDevice } from './open-device';
import { printNote, printWarning } from './output';

export const KERNEL_CHOICES = ['auto', 'precompiled', 'specialised'] as const;
export type KernelChoice = (typeof KERNEL_CHOICES)[number];

export const openDeviceFor = (choice: KernelChoice, options: TracerOptions): NativeTracer =>
  choice === 'precompiled' ? openDevice(options) : openFittedDevice(options);

/** `tracer` is from `openDeviceFor` with the same choice, and has its view. */
export async function prepareKernels(tracer: NativeTracer, choice: KernelChoice): Promise<void> {
  if (choice !== 'specialised') return;
  if (tracer.device.kind === 'cpu')
    return printNote('The CPU has only precompiled kernels, so --kernels has no effect.');
  await (tracer as FittedTracer).compileKernels();
  const { problem } = tracer.stats().fitting!;
  if (problem !== null) printWarning(`${problem}. The precompiled kernels give the same image.`);
}
