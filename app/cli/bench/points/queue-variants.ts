// The search kernel with each kind of queue and several register caps, compiled when the benchmark runs.
import { writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { DeviceInfo } from '../../../document/stats';
import { compilerIn } from '../../../engine/kernels/compile-variant';
import { loadAddon } from '../../../engine/load-addon';
import { INSTALL_DIRECTORY } from '../../install-directory';

export const NEIGHBOUR_COUNTS = [8, 16, 32, 64];
const REGISTER_CAPS = [64, 72, 80, 96, 128, 168, 255];
/** As native/kernel/points/neighbour_queues.h has them. */
const QUEUES = {
  registers: (neighbours: number) => ({ type: `RegisterQueue<${neighbours}>`, blockThreads: 128 }),
  shared: (neighbours: number) => ({ type: `SharedQueue<${neighbours}>`, blockThreads: neighbours > 32 ? 64 : 128 }),
  global: () => ({ type: 'GlobalQueue', blockThreads: 128 }),
};

export interface QueueVariant {
  neighbours: number;
  queue: keyof typeof QUEUES;
  registerCap: number;
  registers: number;
  /** One that has a frame is not run. */
  stackBytes: number;
  blockThreads: number;
  image: string;
}

export async function compileQueueVariants(
  { arch }: DeviceInfo,
  folder: string,
  signal: AbortSignal,
): Promise<QueueVariant[]> {
  if (!arch) return [];
  const compile = compilerIn(INSTALL_DIRECTORY, loadAddon(INSTALL_DIRECTORY).variantSources());
  const wanted = NEIGHBOUR_COUNTS.flatMap((neighbours) =>
    (Object.keys(QUEUES) as QueueVariant['queue'][]).flatMap((queue) =>
      REGISTER_CAPS.map((registerCap) => ({ neighbours, queue, registerCap })),
    ),
  );
  const variants: QueueVariant[] = [];
  const waiting = wanted.entries();
  async function work(): Promise<void> {
    // Node warns of a signal with many listeners.
    const own = AbortSignal.any([signal]);
    for (const [index, choice] of waiting) {
      const { type, blockThreads } = QUEUES[choice.queue](choice.neighbours);
      const request = { type: `SearchKernel<${type}>`, isFused: true, features: 0, mostRegisters: choice.registerCap };
      const { registers, stackBytes, image: bytes } = await compile({ ...request, arch }, own);
      const image = join(folder, `search-${index}.cubin`);
      await writeFile(image, bytes);
      variants[index] = { ...choice, registers, stackBytes, blockThreads, image };
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  // A cap that a kernel does not reach gives the same kernel again.
  return variants.filter(({ neighbours, queue, registers }, index) => {
    const before = variants[index - 1] as QueueVariant | undefined;
    return before?.neighbours !== neighbours || before.queue !== queue || before.registers !== registers;
  });
}
