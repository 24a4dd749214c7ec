export interface DeviceInfo {
  kind: 'cuda' | 'cpu';
  name: string;
  /** Why this is the CPU. Empty on CUDA. */
  reason: string;
  /** The driver resets this GPU after a long launch, which is the sign that it drives a display. */
  hasWatchdog: boolean;
}

export type MemoryUse =
  'context' | 'localMemory' | 'accelerationStructure' | 'geometry' | 'textures' | 'paths' | 'film' | 'denoiser';

export type KernelRole = 'traversal' | 'shading' | 'build' | 'film' | 'baseline';

export interface KernelStats {
  name: string;
  role: KernelRole;
  launches: number;
  ms: number;
  /** These three come from the CUDA driver, and are null on the CPU. */
  registers: number | null;
  localBytes: number | null;
  /** Resident warps over the most that a multiprocessor holds, 0 to 1. */
  occupancy: number | null;
}

export interface TracerStats {
  device: DeviceInfo;
  samples: number;
  /** Time spent in launches. */
  seconds: number;
  rays: number;
  launches: { count: number; budgetMs: number; longestMs: number; parkedRays: number };
  memory: {
    budgetBytes: number;
    deviceBytes: number;
    peakDeviceBytes: number;
    hostBytes: number;
    uses: { use: MemoryUse; deviceBytes: number; hostBytes: number }[];
  };
  kernels: KernelStats[];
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
