import { setImmediate } from 'node:timers/promises';
import type { NativeTracer, Progress, View } from '../../engine/addon';
import { filmOf } from '../../engine/film-passes';
import { LONG_LAUNCH_MS } from '../../engine/launch-budget';
import { ENDLESS } from './rig';

/** What every measurement runs on. */
export interface Bench {
  tracer: NativeTracer;
  /** For scratch files. */
  folder: string;
  signal: AbortSignal;
}

export interface Render {
  film: Float32Array;
  samples: number;
  seconds: number;
}

/** A step takes this share of the time that is left, so that a slower one still ends in time. */
const STEP_SHARE = 0.8;
/** The first samples say little about the rate. */
const MOST_GROWTH = 4;

const wallSeconds = (): number => performance.now() / 1000;

/** Summed over this process's threads, so other work on the machine hardly counts. */
export function processorSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A film that starts empty, and the time spent tracing it by `clock`. It holds the tracer until the next is made. */
export class TimedFilm {
  seconds = 0;
  progress: Progress = { samples: 0, samplesStarted: 0, settled: true, done: false, converged: false };

  constructor(
    private readonly bench: Bench,
    private readonly view: View,
    private readonly clock = wallSeconds,
  ) {
    bench.tracer.setView(view);
  }

  /** It stops early if the noise target is met, or if the film has had `mostSeconds` in all. It ends settled. */
  async traceTo(samples: number, mostSeconds = Infinity): Promise<this> {
    const { tracer, signal } = this.bench;
    const start = this.clock() - this.seconds;
    do {
      await setImmediate();
      signal.throwIfAborted();
      const isLate = this.seconds >= mostSeconds && this.progress.samplesStarted >= 1;
      this.progress = tracer.launch({ budgetMs: LONG_LAUNCH_MS, sampleLimit: isLate ? 0 : samples });
      this.seconds = this.clock() - start;
    } while (!this.progress.done);
    return this;
  }

  /** As many whole samples as fit in the time, and one at least. */
  async traceFor(seconds: number): Promise<this> {
    for (let more = 1; more > 0 && !this.progress.converged;) {
      const { samples } = (await this.traceTo(this.progress.samples + more)).progress;
      const affordable = samples * (seconds / this.seconds - 1);
      more = Math.min(
        Math.floor(affordable),
        Math.ceil(STEP_SHARE * affordable),
        MOST_GROWTH * samples,
        ENDLESS - samples,
      );
    }
    return this;
  }

  read(): Render {
    return { film: filmOf(this.bench.tracer, this.view), samples: this.progress.samples, seconds: this.seconds };
  }
}
