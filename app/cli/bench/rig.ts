import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { SETTING_RANGES } from '../../document/document';
import type { MemoryStats, MemoryUse, Residence } from '../../document/stats';
import type { LaunchRequest, NativeTracer, Progress, View } from '../../engine/addon';
import { SceneSync } from '../../engine/scene-sync';
import type { Size } from '../flag-values';
import { plainView, type Shot } from './scene-parts';

export interface Run extends Progress {
  seconds: number;
  /** By the host's clock, so with all that the host does around a launch. */
  longestCallMs: number;
}

export interface RigSettings extends Size {
  bounces: number;
  /** The longest measurements take this long, and the others a part of it. */
  seconds: number;
}

export const ENDLESS = SETTING_RANGES.sampleLimit.max;
/** While it looks for a budget, so much of what lies over the least is kept at each step. */
const BUDGET_STEP = 0.85;
const MOST_BUDGET_STEPS = 24;

export function residenceOf({ uses }: MemoryStats, wanted: MemoryUse): Residence {
  return uses.find(({ use }) => use === wanted) ?? { deviceBytes: 0, hostBytes: 0 };
}

export function shareOnHost(memory: MemoryStats, use: MemoryUse): number {
  const { deviceBytes, hostBytes } = residenceOf(memory, use);
  return hostBytes / Math.max(deviceBytes + hostBytes, 1);
}

/** Nodes go last, and are more than this part of an acceleration structure. */
export const hasNodesOnHost = (memory: MemoryStats): boolean => shareOnHost(memory, 'accelerationStructure') > 0.95;

export async function secondsFor(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}

export function hashOfFilm(tracer: NativeTracer, { width, height }: Size): string {
  const pixels = new Float32Array(4 * width * height);
  tracer.readFilm(pixels);
  return createHash('sha256').update(pixels).digest('hex');
}

/** One tracer, which a benchmark takes through its scenes and budgets. */
export class Rig {
  private readonly sync: SceneSync;

  constructor(
    readonly tracer: NativeTracer,
    readonly settings: RigSettings,
    /** For generated scenes. */
    readonly folder: string,
    private readonly signal: AbortSignal,
  ) {
    this.sync = new SceneSync(tracer);
  }

  get memory(): MemoryStats {
    return this.tracer.stats().memory;
  }

  async show(shot: Shot): Promise<void> {
    await this.sync.show(shot.scene, shot.environment, { signal: this.signal });
    this.aim(shot);
  }

  viewOf({ camera, bounces = this.settings.bounces }: Shot, size: Size = this.settings): View {
    return plainView(camera, size, bounces);
  }

  /** Clears the film. */
  aim(shot: Shot, size?: Size): void {
    this.tracer.setView(this.viewOf(shot, size));
  }

  /** Null is the default, and none is under the least. */
  setBudget(bytes: number | null): void {
    this.tracer.setLimits({ budgetBytes: bytes === null ? null : Math.max(Math.round(bytes), this.memory.leastBytes) });
  }

  /** Stops at the least budget, if no other will do. */
  lowerBudgetUntil(isLowEnough: (memory: MemoryStats) => boolean): void {
    for (let step = 1; step <= MOST_BUDGET_STEPS && !isLowEnough(this.memory); step++) {
      const { deviceBytes, leastBytes } = this.memory;
      this.setBudget(step < MOST_BUDGET_STEPS ? leastBytes + BUDGET_STEP * (deviceBytes - leastBytes) : leastBytes);
    }
  }

  /** Launches once at least, and then until the samples are done or the time is up, whatever is in flight. */
  async run(request: LaunchRequest, seconds: number): Promise<Run> {
    await setImmediate();
    this.signal.throwIfAborted();
    const start = performance.now();
    let [now, longestCallMs] = [start, 0];
    let progress;
    do {
      const before = now;
      progress = this.tracer.launch(request);
      now = performance.now();
      longestCallMs = Math.max(longestCallMs, now - before);
    } while (!progress.done && now - start < 1000 * seconds);
    return { ...progress, seconds: (now - start) / 1000, longestCallMs };
  }
}
