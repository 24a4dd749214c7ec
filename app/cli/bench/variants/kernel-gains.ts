// What specialising and tuning gain, from an empty cache.
import { setImmediate } from 'node:timers/promises';
import type { FittingStats } from '../../../document/stats';
import type { NativeTracer, View } from '../../../engine/addon';
import { LONG_LAUNCH_MS } from '../../../engine/launch-budget';
import { median } from '../median';
import { benchRender } from '../render-speed';
import { ENDLESS, hashOfFilm } from '../rig';
import { LAUNCH_BUDGETS_MS } from '../workloads';

export interface KernelGains {
  /** Of rendering, until every kernel was tuned. Null if one never was. */
  secondsToFit: number | null;
  fitting: FittingStats & { registers: Record<string, number | null> };
  isSameImage: boolean;
  /** Medians, in samples a second. */
  speeds: { launchBudgetMs: number; precompiled: number; fitted: number }[];
}

const LONGEST_FITTING_SECONDS = 120;
const TURNS = 3;
const COMPARED_SAMPLES = 16;

async function renderUntilTuned(tracer: NativeTracer, view: View): Promise<number | null> {
  tracer.setView(view);
  const start = performance.now();
  for (let seconds = 0; seconds < LONGEST_FITTING_SECONDS; seconds = (performance.now() - start) / 1000) {
    const { done } = tracer.launch({ budgetMs: LONG_LAUNCH_MS, sampleLimit: ENDLESS });
    if (tracer.stats().fitting!.kernels.every(({ state }) => state === 'tuned')) return seconds;
    if (done) tracer.setView(view);
    await setImmediate();
  }
  return null;
}

function digestOfRender(tracer: NativeTracer, view: View): string {
  tracer.setView(view);
  while (!tracer.launch({ budgetMs: LONG_LAUNCH_MS, sampleLimit: COMPARED_SAMPLES }).done);
  return hashOfFilm(tracer, view);
}

/** Both tracers hold the scene. They take turns. */
export async function measureKernelGains(
  plain: NativeTracer,
  fitted: NativeTracer,
  view: View,
  seconds: number,
): Promise<KernelGains> {
  const secondsToFit = await renderUntilTuned(fitted, view);
  const speeds = LAUNCH_BUDGETS_MS.map((launchBudgetMs) => {
    const turns = Array.from({ length: TURNS }, () =>
      [plain, fitted].map((tracer) => benchRender(tracer, view, launchBudgetMs, seconds / TURNS).samplesPerSecond),
    );
    const medianOf = (side: number) => median(turns.map((turn) => turn[side]));
    return { launchBudgetMs, precompiled: medianOf(0), fitted: medianOf(1) };
  });
  const isSameImage = digestOfRender(plain, view) === digestOfRender(fitted, view);
  const { fitting, kernels } = fitted.stats();
  const ran = kernels.filter(({ name }) => fitting!.kernels.some((fit) => fit.name === name));
  const registers = Object.fromEntries(ran.map((kernel) => [kernel.name, kernel.registers]));
  return { secondsToFit, fitting: { ...fitting!, registers }, isSameImage, speeds };
}
