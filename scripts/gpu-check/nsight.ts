// Nsight Compute's figures for the kernels, to set beside our own.
import type { KernelStats, OccupancyLimit } from '../../app/document/stats';

const METRICS = {
  ns: 'gpu__time_duration.sum',
  registers: 'launch__registers_per_thread',
  gridBlocks: 'launch__grid_size',
  blockThreads: 'launch__block_size',
  occupancyPercent: 'sm__maximum_warps_per_active_cycle_pct',
  activeLanes: 'smsp__thread_inst_executed_per_inst_executed.ratio',
  l1Bytes: 'l1tex__t_bytes.sum',
  l2Bytes: 'lts__t_bytes.sum',
  dramBytes: 'dram__bytes.sum',
};

/** How many blocks a multiprocessor could hold if only this mattered. */
const BLOCK_LIMITS: [OccupancyLimit, string][] = [
  ['registers', 'launch__occupancy_limit_registers'],
  ['sharedMemory', 'launch__occupancy_limit_shared_mem'],
  ['threads', 'launch__occupancy_limit_warps'],
  ['blocks', 'launch__occupancy_limit_blocks'],
];

/** The first rounds hold little but camera rays, so they are skipped. */
export const NCU_FLAGS = [
  ...'--clock-control none --cache-control none --csv --page raw --print-units base'.split(' '),
  ...['--kernel-name', 'regex:^tessera_(traversal_(trace|mesh)|shading_shade)'],
  ...'--launch-skip 12 --launch-count 18'.split(' '),
  ...['--metrics', [...Object.values(METRICS), ...BLOCK_LIMITS.map(([, metric]) => metric)].join()],
];

/** One run of a kernel, by column. */
type Run = Record<string, string>;

export interface Comparison {
  kernel: string;
  figure: string;
  nsight: number | string;
  ours: number | string | null;
  /** False if a figure that both know exactly differs. */
  agrees: boolean;
}

/** Among the tool's messages lie a row of titles, one of units, and one for each run. Every cell is in quotes. */
function runsOf(log: string): Run[] {
  const [titles, , ...rows] = log
    .split('\n')
    .filter((line) => line.startsWith('"'))
    .map((line) => JSON.parse(`[${line}]`) as string[]);
  return rows.map((row) => Object.fromEntries(row.map((cell, column) => [titles[column], cell])));
}

/** Numbers come with commas between their thousands. */
const valueOf = (run: Run, metric: string): number => Number(run[metric]?.replaceAll(',', ''));
const tenths = (value: number | null): number | null => value && Math.round(10 * value) / 10;

function compareKernel(ours: KernelStats, runs: Run[]): Comparison[] {
  const first = (metric: string): number => valueOf(runs[0], metric);
  const sum = (of: (run: Run) => number): number => runs.reduce((total, run) => total + of(run), 0);
  const perNs = (of: (run: Run) => number): number => sum(of) / sum((run) => valueOf(run, METRICS.ns));
  const row = (figure: string, nsight: number, mine: number | null, isExact = true): Comparison => {
    const [theirs, own] = [tenths(nsight) ?? NaN, tenths(mine)];
    return { kernel: ours.name, figure, nsight: theirs, ours: own, agrees: !isExact || theirs === own };
  };
  const speed = (level: string, metric: string): Comparison =>
    row(
      `${level} GB/s`,
      perNs((run) => valueOf(run, metric)),
      ours.gigabytesPerSecond,
      false,
    );

  const blocks = Math.min(...BLOCK_LIMITS.map(([, metric]) => first(metric)));
  const limits = BLOCK_LIMITS.filter(([, metric]) => first(metric) === blocks).map(([limit]) => limit);
  const agrees = limits.some((limit) => limit === ours.occupancyLimit);
  const lanes = perNs((run) => valueOf(run, METRICS.activeLanes) * valueOf(run, METRICS.ns));
  return [
    row('registers', first(METRICS.registers), ours.registers),
    row('grid', first(METRICS.gridBlocks), ours.gridBlocks),
    row('block', first(METRICS.blockThreads), ours.blockThreads),
    row('blocks per SM', blocks, ours.blocksPerMultiprocessor),
    { kernel: ours.name, figure: 'limited by', nsight: limits.join(', '), ours: ours.occupancyLimit, agrees },
    row('occupancy, %', first(METRICS.occupancyPercent), ours.occupancy && 100 * ours.occupancy),
    row('active lanes', lanes, ours.activeLanes, false),
    speed('L1', METRICS.l1Bytes),
    speed('L2', METRICS.l2Bytes),
    speed('DRAM', METRICS.dramBytes),
  ];
}

/** `log` is what `ncu` wrote with NCU_FLAGS. */
export function compareWithNsight(log: string, kernels: KernelStats[]): Comparison[] {
  const runs = runsOf(log);
  return kernels.flatMap((kernel) => {
    const own = runs.filter((run) => run['Kernel Name'] === `tessera_${kernel.role}_${kernel.name}`);
    return own.length > 0 ? compareKernel(kernel, own) : [];
  });
}
