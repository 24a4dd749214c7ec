import { isDeepStrictEqual } from 'node:util';
import type { LiveView } from '../../protocol/child-calls';
import { isOverBudget, messageOf } from '../../protocol/rpc';
import type { Limits, NativeTracer, View } from '../addon';
import { meterExposure } from '../exposure';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import type { Warn } from './engine-events';
import { FilmKeeper, type CheckpointFile } from './film-keeper';
import type { FrameSink } from './frame-sender';
import type { Pass } from './pass';
import { Passes } from './passes';
import { ResolutionPolicy } from './resolution-policy';
import { StatusReporter } from './status-reporter';
import { TimeShare } from './time-share';
import { tracerView } from './tracer-view';

interface Parts {
  tracer: NativeTracer;
  sink: FrameSink;
  checkpoint: CheckpointFile;
  longestLaunchMs: number;
  warn: Warn;
  now: () => number;
}

export interface FilmReader {
  read(film: { view: View; samples: number; exposureStops: number }): void;
  /** The film does not fit in memory. */
  refuse(error: unknown): void;
}

/** The interactive loop, one launch a step. */
export class LiveTracer {
  private readonly policy: ResolutionPolicy;
  private readonly keeper: FilmKeeper;
  private readonly passes: Passes;
  private readonly status: StatusReporter;
  private readonly share: TimeShare;
  private readonly readers: FilmReader[] = [];
  private view: LiveView | null = null;
  private contentId: number | null = null;
  private smallPool = false;
  /** Why the last step could do nothing. */
  private refusal: string | null = null;

  constructor(private readonly parts: Parts) {
    const { tracer, sink, checkpoint, warn, now } = parts;
    this.policy = new ResolutionPolicy(now);
    this.keeper = new FilmKeeper(checkpoint, now, warn);
    this.passes = new Passes(tracer, this.policy, this.keeper, now);
    this.status = new StatusReporter(tracer, sink, now);
    this.share = new TimeShare(now);
  }

  /** The tracer holds new content. */
  contentChanged(contentId: number): void {
    this.contentId = contentId;
    this.passes.filmCleared();
  }

  adjust(view: LiveView): void {
    if (this.view?.contentId === view.contentId && !isDeepStrictEqual(tracerView(this.view), tracerView(view))) {
      this.passes.edited();
      this.policy.moved();
    }
    this.view = view;
  }

  /** Takes the view, and gives the samples of it that the checkpoint of an earlier engine held. */
  resume(view: LiveView): number {
    this.adjust(view);
    return orIfRefused(0, () => this.passes.resume(view));
  }

  setLimits(limits: Limits): void {
    this.parts.tracer.setLimits(limits);
    this.status.invalidate();
  }

  /** The exposure that suits a view. Metering takes the film, so the image then goes on from a checkpoint. */
  meter(view: LiveView): number {
    return orIfRefused(view.exposureStops, () => {
      this.passes.putAway(this.launchMs(view));
      this.passes.filmCleared();
      return meterExposure(this.parts.tracer, tracerView(view));
    });
  }

  /** Calls `reader` between launches, as soon as the film is settled at full resolution. It ends a rest for so long. */
  whenSettled(reader: FilmReader): void {
    this.readers.push(reader);
  }

  /** Traces for one launch. Returns the wait in ms until the next step, or null if only a call can bring work. */
  step(): number | null {
    const { view } = this;
    if (view?.contentId !== this.contentId) return null;
    const isResting = view.pace === 'rest' && this.readers.length === 0;
    // The wheel reaches a window that is not in front, and then the user is here all the same.
    const mustShare = view.pace !== 'full' && !isResting && this.policy.msUntilRest() === 0;
    const waitMs = mustShare ? this.share.msUntilTurn() : 0;
    if (waitMs > 0) return waitMs;

    const startedAt = this.parts.now();
    try {
      if (this.smallPool !== (view.pace !== 'full')) {
        this.setLimits({ smallPool: !this.smallPool });
        this.smallPool = !this.smallPool;
      }
      return isResting ? this.rest(view) : this.trace(view);
    } catch (error) {
      if (!isOverBudget(error)) throw error;
      return this.refused(error, view);
    } finally {
      this.share.workedSince(startedAt);
    }
  }

  private trace(view: LiveView): number | null {
    const pass = this.passes.choose(view, this.launchMs(view));
    // Even a paused view gets one sample, so that the picture follows the camera.
    const goal = view.paused || this.readers.length > 0 ? Math.max(1, pass.progress.samples) : view.sampleLimit;
    if (!pass.hasReached(goal)) pass.launch(this.launchMs(view), Math.min(pass.showAt, goal));
    this.refusal = null;
    const finished = pass.hasReached(goal);
    const due = finished || pass.hasReached(pass.showAt);
    const reexposed = pass.shown !== null && pass.shown.exposureStops !== view.exposureStops;
    if (reexposed || (due && pass.shown?.samples !== pass.progress.samples)) this.show(pass, view);

    const isStale = this.passes.isStale(pass);
    const isFinal = pass.divisor === 1 && !isStale;
    if (finished && isFinal && this.readers.length > 0) {
      const film = { view: pass.view, samples: pass.progress.samples, exposureStops: view.exposureStops };
      for (const reader of this.readers.splice(0)) reader.read(film);
      return 0;
    }
    const msUntilRest = this.policy.msUntilRest();
    if (!isFinal || msUntilRest > 0) {
      this.status.report('previewing', view, pass);
      return finished && !isStale ? msUntilRest : 0;
    }
    if (finished) return this.rest(view);
    this.keeper.keepIfDue(pass);
    this.status.report('rendering', view, pass);
    return 0;
  }

  private show(pass: Pass, { exposureStops }: LiveView): void {
    const isFirstPreview = pass.isPreview && !pass.shown;
    const readMs = pass.show(this.parts.sink, exposureStops);
    if (isFirstPreview) this.policy.frameTook(pass.tracedMs + readMs);
  }

  private rest(view: LiveView): null {
    this.passes.putAway(this.launchMs(view));
    const pass = this.passes.current;
    const isDone = pass?.divisor === 1 && !this.passes.isStale(pass) && pass.hasReached(view.sampleLimit);
    this.status.report(isDone ? 'done' : 'paused', view, pass);
    return null;
  }

  /** The next edit or change of limits tries again. */
  private refused(error: unknown, view: LiveView): null {
    if (this.refusal !== messageOf(error)) this.parts.warn('The image does not fit in memory', messageOf(error));
    this.refusal = messageOf(error);
    for (const reader of this.readers.splice(0)) reader.refuse(error);
    this.status.report('paused', view, this.passes.current);
    return null;
  }

  private launchMs({ pace }: LiveView): number {
    const { tracer, longestLaunchMs } = this.parts;
    const mustBeShort = pace !== 'full' || this.policy.msUntilRest() > 0 || tracer.device.hasWatchdog;
    return Math.min(mustBeShort ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS, longestLaunchMs);
  }
}

/** The next step meets the same refusal, and tells of it. */
function orIfRefused(fallback: number, work: () => number): number {
  try {
    return work();
  } catch (error) {
    if (isOverBudget(error)) return fallback;
    throw error;
  }
}
