import { InvalidArgumentError } from 'commander';
import type { KernelStats } from '../../document/stats';
import type { NativeTracer } from '../../engine/addon';
import { printNote } from '../output';

export interface BlockSize {
  /** Undefined for every kernel that has blocks. */
  kernel?: string;
  threads: number;
}

const WARP_THREADS = 32;
const MOST_THREADS = 1024;
const REGISTERS_AT_512_THREADS = 128;

export function parseBlockSize(text: string, earlier: BlockSize[] = []): BlockSize[] {
  const [, kernel, digits] = /^(?:(\w+)=)?(\d+)$/.exec(text) ?? [];
  const threads = Number(digits);
  if (threads > 0 && threads <= MOST_THREADS && threads % WARP_THREADS === 0) return [...earlier, { kernel, threads }];
  throw new InvalidArgumentError(`Give a multiple of ${WARP_THREADS} up to ${MOST_THREADS}, such as 128 or shade=128.`);
}

/** A size for all may be up to 512. The kernels that have too many registers for that get as near as they can. */
function sharedSizeFor({ registers, blockThreads, blocksPerMultiprocessor }: KernelStats, threads: number): number {
  if ((registers ?? 0) <= REGISTERS_AT_512_THREADS) return threads;
  return Math.min(threads, blockThreads! * blocksPerMultiprocessor!);
}

/** A size for one kernel outranks a size for all. */
export function blockThreadsOf(sizes: BlockSize[], kernels: KernelStats[]): Record<string, number> {
  const names = kernels.map(({ name }) => name);
  const stray = sizes.find(({ kernel }) => kernel !== undefined && !names.includes(kernel));
  if (stray) throw new Error(`There is no kernel "${stray.kernel}". The kernels are ${names.join(', ')}.`);
  const withBlocks = kernels.filter(({ occupancyLimit }) => occupancyLimit !== null && occupancyLimit !== 'grid');
  return Object.fromEntries([
    ...sizes.flatMap(({ kernel, threads }) =>
      kernel ? [] : withBlocks.map((each) => [each.name, sharedSizeFor(each, threads)] as const),
    ),
    ...sizes.flatMap(({ kernel, threads }) => (kernel ? [[kernel, threads] as const] : [])),
  ]);
}

export function applyBlockSizes(tracer: NativeTracer, sizes: BlockSize[]): void {
  tracer.setLimits({ blockThreads: blockThreadsOf(sizes, tracer.stats().kernels) });
  if (tracer.device.kind === 'cpu') printNote('The CPU has no blocks, so --block-size has no effect.');
}
