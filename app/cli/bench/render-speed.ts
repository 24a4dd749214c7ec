import type { MemoryStats } from '../../document/stats';
import type { NativeTracer, View } from '../../engine/addon';
import { LONG_LAUNCH_MS } from '../../engine/launch-budget';
import { ENDLESS } from './rig';

export interface RenderSpeed {
  launchBudgetMs: number;
  samplesPerSecond: number;
  megaraysPerSecond: number;
  longestLaunchMs: number;
  /** Each kernel's share of the time in kernels. */
  kernelShares: Record<string, number>;
}

export interface EmptySceneMemory extends MemoryStats {
  driverBytes: number | null;
}

/** Renders from a cleared film for about `seconds`, by the wall clock. Every launch counts, the first one too. */
export function benchRender(tracer: NativeTracer, view: View, budgetMs: number, seconds: number): RenderSpeed {
  tracer.setView(view);
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  let progress;
  do progress = tracer.launch({ budgetMs, sampleLimit: ENDLESS });
  while (!progress.done && elapsed() < seconds);
  while (!progress.settled) progress = tracer.launch({ budgetMs, sampleLimit: 0 });
  const taken = elapsed();

  const { rays, launches, kernels } = tracer.stats();
  const used = kernels.filter((kernel) => kernel.launches > 0);
  return {
    launchBudgetMs: budgetMs,
    samplesPerSecond: progress.samplesStarted / taken,
    megaraysPerSecond: rays / taken / 1e6,
    longestLaunchMs: launches.longestMs,
    kernelShares: Object.fromEntries(used.map(({ name, timeShare }) => [name, timeShare])),
  };
}

/** The ledger of a new tracer once it has rendered a sample of nothing. */
export function benchEmptyScene(tracer: NativeTracer, view: View): EmptySceneMemory {
  tracer.setView(view);
  while (!tracer.launch({ budgetMs: LONG_LAUNCH_MS, sampleLimit: 1 }).done);
  return { ...tracer.stats().memory, driverBytes: tracer.driverBytes() };
}
