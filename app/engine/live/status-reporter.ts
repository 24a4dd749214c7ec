import type { LiveView } from '../../protocol/child-calls';
import type { RenderStatus } from '../../protocol/frames';
import type { NativeTracer, Progress } from '../addon';
import type { FrameSink } from './frame-sender';
import type { Pass } from './pass';

const STATUS_INTERVAL_MS = 500;

export type Activity = RenderStatus['activity'];

/** Keeps the panels up to date without flooding them. */
export class StatusReporter {
  private last: { at: number; activity: Activity; progress?: Progress; inBackground: boolean } | null = null;

  constructor(
    private readonly tracer: NativeTracer,
    private readonly sink: FrameSink,
    private readonly now: () => number,
  ) {}

  /** The statistics have changed with no launch, so the next report is sent whatever it says. */
  invalidate(): void {
    this.last = null;
  }

  report(activity: Activity, view: LiveView, pass: Pass | null): void {
    const { last } = this;
    const progress = pass?.progress;
    const inBackground = view.pace === 'background';
    if (last?.activity === activity && last.inBackground === inBackground) {
      const isWorking = activity === 'previewing' || activity === 'rendering';
      if (isWorking ? this.now() - last.at < STATUS_INTERVAL_MS : progress === last.progress) return;
    }
    this.last = { at: this.now(), activity, progress, inBackground };
    const { width, height } = pass?.view ?? view;
    this.sink.sendStatus({
      ...{ activity, inBackground, pass: pass?.id ?? -1, film: { width, height } },
      samplesStarted: activity !== 'previewing' && pass?.divisor === 1 ? pass.progress.samplesStarted : 0,
      stats: this.tracer.stats(),
    });
  }
}
