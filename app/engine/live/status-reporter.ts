import type { TracerStats } from '../../document/stats';
import type { LiveView } from '../../protocol/live-view';
import type { RenderStatus } from '../../protocol/frames';
import type { Progress } from '../addon';
import type { FrameSink } from './frame-sender';
import type { Pass } from './pass';

const STATUS_INTERVAL_MS = 500;

export type Activity = RenderStatus['activity'];

/** Keeps the panels up to date without flooding them. */
export class StatusReporter {
  private last: {
    at: number;
    activity: Activity;
    progress?: Progress;
    inBackground: boolean;
    problem: string | null;
  } | null = null;

  constructor(
    private readonly stats: () => TracerStats,
    private readonly sink: FrameSink,
    private readonly now: () => number,
    private readonly denoising: { problem: string | null },
  ) {}

  /** The statistics have changed with no launch, so the next report is sent whatever it says. */
  invalidate(): void {
    this.last = null;
  }

  report(activity: Activity, view: LiveView, pass: Pass | null): void {
    const { last } = this;
    const progress = pass?.progress;
    const inBackground = view.pace === 'background';
    const { problem } = this.denoising;
    if (last?.activity === activity && last.inBackground === inBackground && last.problem === problem) {
      const isWorking = activity === 'previewing' || activity === 'rendering' || activity === 'saving';
      if (isWorking ? this.now() - last.at < STATUS_INTERVAL_MS : progress === last.progress) return;
    }
    this.last = { at: this.now(), activity, progress, inBackground, problem };
    const { width, height } = pass?.view ?? view;
    const { samples = 0, samplesStarted = 0 } = activity !== 'previewing' && pass?.divisor === 1 ? pass.progress : {};
    this.sink.sendStatus({
      ...{ activity, inBackground, pass: pass?.id ?? -1, film: { width, height } },
      ...{ samples, samplesStarted, denoiserProblem: problem, stats: this.stats() },
    });
  }
}
