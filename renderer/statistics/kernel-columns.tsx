// Each figure of a kernel, and what it means.
import type { KernelBuild, KernelStats, OccupancyLimit } from '../../app/document/stats';
import { formatCount, formatDuration, formatMeasure, formatPercent } from '../format';
import { BarFigure } from '../widgets/BarFigure';
import type { Column } from '../widgets/FigureTable';
import { Swatch } from '../widgets/ShareBar';
import { BlockSize } from './BlockSize';
import { stageOf } from './kernel-stages';

const LIMIT_LABELS: Record<OccupancyLimit, string> = {
  registers: 'Registers',
  sharedMemory: 'Shared memory',
  threads: 'Threads',
  blocks: 'Blocks',
  grid: 'One thread',
};

function ifKnown<Value>(value: Value | null, format: (value: Value) => string): string | null {
  return value === null ? null : format(value);
}

const formatBytes = (bytes: number) => `${formatCount(bytes)} B`;

const NAME: Column<{ name: string }> = {
  title: 'Kernel',
  cell: ({ name }) => (
    <>
      <Swatch color={stageOf(name).color} />
      {name}
    </>
  ),
};

/** What the compiler decides. */
function resourceColumns<Kernel extends Pick<KernelStats, 'registers' | 'spillBytes' | 'sharedBytes'>>(
  frameBytesOf: (kernel: Kernel) => number | null,
): Column<Kernel>[] {
  return [
    {
      title: 'Registers',
      hint: 'For each thread. The more it needs, the fewer threads a multiprocessor (SM) holds',
      cell: ({ registers }) => registers,
    },
    {
      title: 'Stack',
      hint: 'The stack frame of each thread. The driver reserves the largest for every thread that the GPU can hold',
      cell: (kernel) => ifKnown(frameBytesOf(kernel), formatBytes),
    },
    {
      title: 'Spills',
      hint: 'Values that did not fit in registers, and go through slower memory. Unknown if the driver compiled it',
      cell: ({ spillBytes }) => ifKnown(spillBytes, formatBytes),
    },
    {
      title: 'Shared',
      hint: 'Shared memory for each block',
      cell: ({ sharedBytes }) => ifKnown(sharedBytes, formatBytes),
    },
  ];
}

export const COMPILED_COLUMNS: Column<KernelBuild>[] = [
  NAME,
  ...resourceColumns<KernelBuild>(({ stackBytes }) => stackBytes),
];

export const CPU_COLUMNS: Column<KernelStats>[] = [
  NAME,
  {
    title: 'Share',
    hint: 'Of the time in all kernels',
    cell: ({ timeShare }) => <BarFigure fraction={timeShare}>{formatPercent(timeShare)}</BarFigure>,
  },
  { title: 'Time', hint: 'Since the image last started', cell: ({ ms }) => formatDuration(ms) },
  { title: 'Runs', hint: 'A launch runs a kernel many times', cell: ({ launches }) => formatCount(launches) },
  {
    title: 'GB/s',
    hint: 'An estimate, from the bytes that its threads ask for. Caches serve most, so it can pass the speed of memory',
    cell: ({ gigabytesPerSecond }) => ifKnown(gigabytesPerSecond, formatMeasure),
  },
];

export const CUDA_COLUMNS: Column<KernelStats>[] = [
  ...CPU_COLUMNS,
  ...resourceColumns<KernelStats>(({ localBytes }) => localBytes),
  { title: 'Grid', hint: 'Blocks in each run', cell: ({ gridBlocks }) => ifKnown(gridBlocks, formatCount) },
  {
    title: 'Block',
    hint: 'Threads in each block, tuned for this card unless you choose. It changes the speed, and never the image',
    cell: ({ name, blockThreads, defaultBlockThreads, occupancyLimit }) =>
      occupancyLimit === 'grid' || defaultBlockThreads === null ? (
        blockThreads
      ) : (
        <BlockSize name={name} untuned={defaultBlockThreads} />
      ),
  },
  {
    title: 'Blocks/SM',
    hint: 'How many blocks a multiprocessor holds at once',
    cell: ({ blocksPerMultiprocessor }) => blocksPerMultiprocessor,
  },
  {
    title: 'Occupancy',
    hint: 'Resident warps, over the most that a multiprocessor holds. More of them hide more of the wait for memory',
    cell: ({ occupancy }) => ifKnown(occupancy, formatPercent),
  },
  {
    title: 'Limited by',
    hint: 'What a multiprocessor runs out of first, which keeps another block off it',
    isText: true,
    cell: ({ occupancyLimit }) => ifKnown(occupancyLimit, (limit) => LIMIT_LABELS[limit]),
  },
  {
    title: 'Lanes',
    hint: "Active lanes of a warp's 32, estimated from samples. Lanes idle where their rays take different branches",
    cell: ({ activeLanes }) => ifKnown(activeLanes, (lanes) => lanes.toFixed(1)),
  },
];
