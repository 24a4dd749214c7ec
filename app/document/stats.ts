export interface DeviceInfo {
  kind: 'cuda' | 'cpu';
  name: string;
  /** Why this is the CPU. Empty on CUDA. */
  reason: string;
  /** The driver resets this GPU after a long launch, which is the sign that it drives a display. */
  hasWatchdog: boolean;
  /** As in `KernelBuild`, such as sm_90. Empty on the CPU. */
  arch: string;
  /** All the card's memory, or the machine's on the CPU. */
  totalBytes: number;
  /** What was free when the device was opened, less headroom for the desktop. */
  defaultBudgetBytes: number;
}

export type MemoryUse =
  'context' | 'localMemory' | 'accelerationStructure' | 'geometry' | 'textures' | 'paths' | 'film' | 'denoiser';

export type KernelRole = 'traversal' | 'shading' | 'build' | 'film' | 'baseline';

/** What keeps more blocks off a multiprocessor. `grid` is a kernel of one thread. */
export type OccupancyLimit = 'registers' | 'sharedMemory' | 'threads' | 'blocks' | 'grid';

export interface KernelStats {
  name: string;
  role: KernelRole;
  launches: number;
  ms: number;
  /** Of the time in all kernels, 0 to 1. */
  timeShare: number;
  /** From the bytes that its threads ask for, most of which caches serve. Null until it has been measured. */
  gigabytesPerSecond: number | null;
  /** This and all that follow are null on the CPU. */
  registers: number | null;
  /** The stack frame. */
  localBytes: number | null;
  /** Also null if the driver compiled the kernel from PTX. */
  spillBytes: number | null;
  sharedBytes: number | null;
  gridBlocks: number | null;
  blockThreads: number | null;
  defaultBlockThreads: number | null;
  blocksPerMultiprocessor: number | null;
  /** Resident warps over the most that a multiprocessor holds, 0 to 1. */
  occupancy: number | null;
  occupancyLimit: OccupancyLimit | null;
  /** Of a warp's 32, estimated from samples. Also null until it has been measured. */
  activeLanes: number | null;
}

export interface KernelFitStats {
  name: string;
  state: 'waiting' | 'compiling' | 'measuring' | 'tuned';
  /** `specialised` has only the scene's features. `capped` is the whole kernel in fewer registers. */
  build: 'precompiled' | 'specialised' | 'capped';
  /** Unless the user sets another. */
  blockThreads: number;
  /** How much quicker than the precompiled kernel in its default blocks, when it was tuned: 0.25 is a quarter. */
  gain: number | null;
}

/** How the kernels that find hits, shade them and trace shadow rays are fitted to the scene and the card. */
export interface FittingStats {
  /** All that the scene and the view use, of what a specialised kernel can leave out. */
  features: string[];
  /** Why kernels cannot be compiled or loaded. */
  problem: string | null;
  kernels: KernelFitStats[];
}

export interface Residence {
  deviceBytes: number;
  hostBytes: number;
}

export interface LargeItem extends Residence {
  kind: 'texture' | 'mesh' | 'environment';
  /** The cached file's id. Empty for the environment. */
  id: string;
  /** Of a texture: for each level from the finest, whether it lies in host memory. Otherwise empty. */
  levelsOnHost: boolean[];
}

export interface MemoryStats extends Residence {
  budgetBytes: number;
  /** Under the budget while other programs hold the rest. */
  usableBytes: number;
  /** The smallest budget that the present scene and view can have. */
  leastBytes: number;
  /** Since the budget was last set. */
  peakDeviceBytes: number;
  uses: ({ use: MemoryUse } & Residence)[];
  /** Up to 12, the largest first. */
  largest: LargeItem[];
  /** How many paths can be in flight, and how many would be with memory to spare. */
  poolPaths: number;
  preferredPoolPaths: number;
  /** Trees hold no copy of their triangles, which saves memory and costs speed. */
  compactLayout: boolean;
  /** The view asks for the preview filter, and the budget has no room for it. */
  previewFilterDropped: boolean;
}

export interface LaunchRecord {
  /** Since the tracer was opened. */
  startMs: number;
  ms: number;
  budgetMs: number;
  parkedRays: number;
  /**
   * Its tile: the work items that it started. Item i is sample floor(i / pixels) of the pixel of rank i % pixels. Ranks
   * run down the image in strips of four rows, and along a strip column by column.
   */
  firstItem: number;
  endItem: number;
}

export interface TracerStats {
  device: DeviceInfo;
  samples: number;
  /** Time spent in launches. */
  seconds: number;
  rays: number;
  launches: {
    count: number;
    budgetMs: number;
    longestMs: number;
    parkedRays: number;
    /** The last 256, oldest first. These outlast a clearing of the film; the last `count` are of the present one. */
    recent: LaunchRecord[];
  };
  memory: MemoryStats;
  kernels: KernelStats[];
  /** Absent on the CPU, and where only the precompiled kernels were asked for. */
  fitting?: FittingStats;
}

/** One run of a kernel, on the clock of `LaunchRecord.startMs`. */
export interface KernelSpan {
  name: string;
  startMs: number;
  ms: number;
}

/** One kernel as compiled for one architecture. */
export interface KernelBuild {
  name: string;
  role: KernelRole;
  arch: string;
  registers: number;
  stackBytes: number;
  spillBytes: number;
  sharedBytes: number;
}

/** The traversal-cost view: node visits and triangle tests of a camera ray. Colours blend by the logarithm between. */
export const TRAVERSAL_COST_RAMP = [
  { steps: 2, color: '#141450' },
  { steps: 8, color: '#1e78c8' },
  { steps: 32, color: '#3cc878' },
  { steps: 128, color: '#fadc3c' },
  { steps: 512, color: '#dc2828' },
];
