import type { KernelStats, TracerStats } from '../../document/stats';

const RECENT_LAUNCHES = 256;

function addedKernels(earlier: KernelStats[], later: KernelStats[]): KernelStats[] {
  const kernels = later.map((kernel) => {
    const before = earlier.find(({ name }) => name === kernel.name) ?? { ...kernel, launches: 0, ms: 0 };
    return {
      ...{ ...kernel, launches: before.launches + kernel.launches, ms: before.ms + kernel.ms },
      gigabytesPerSecond: kernel.gigabytesPerSecond ?? before.gigabytesPerSecond,
      activeLanes: kernel.activeLanes ?? before.activeLanes,
    };
  });
  const totalMs = kernels.reduce((sum, { ms }) => sum + ms, 0);
  return kernels.map((kernel) => ({ ...kernel, timeShare: totalMs && kernel.ms / totalMs }));
}

/** The tracer counts afresh once a film has been set aside. This joins the figures from before and after. */
export function addedStats(earlier: TracerStats, later: TracerStats): TracerStats {
  const [before, after] = [earlier.launches, later.launches];
  const since = after.recent.slice(Math.max(0, after.recent.length - after.count));
  return {
    ...later,
    seconds: earlier.seconds + later.seconds,
    rays: earlier.rays + later.rays,
    launches: {
      count: before.count + after.count,
      budgetMs: after.count > 0 ? after.budgetMs : before.budgetMs,
      longestMs: Math.max(before.longestMs, after.longestMs),
      parkedRays: before.parkedRays + after.parkedRays,
      recent: [...before.recent, ...since].slice(-RECENT_LAUNCHES),
    },
    kernels: addedKernels(earlier.kernels, later.kernels),
  };
}
