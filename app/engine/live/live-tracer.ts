import { isDeepStrictEqual } from 'node:util';
import type { LiveView } from '../../protocol/child-calls';
import type { RenderStatus } from '../../protocol/frames';
import type { NativeTracer, Progress, View } from '../addon';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import { nextShownSample } from './frame-pacing';
import type { FrameSink } from './frame-sender';
import { finerDivisor, ResolutionPolicy, STALLED_MS } from './resolution-policy';
import { tracerView } from './tracer-view';

const STATUS_INTERVAL_MS = 500;

/** One clearing of the film, and what has been traced into it since. */
interface Pass {
  id: number;
  generation: number;
  view: View;
  divisor: number;
  /** The first pass of its generation, whose time the resolution policy learns from. */
  isPreview: boolean;
  progress: Progress;
  tracedMs: number;
  /** The sample count at which the next frame is due. */
  showAt: number;
  shown: { samples: number; exposureStops: number } | null;
}

export type FilmReader = (film: { view: View; samples: number; exposureStops: number }) => void;

/**
 * The interactive loop, one launch a step. Each edit raises the generation, and a generation is traced in passes: a
 * quick preview, then, once the view rests, finer ones up to full resolution, which converges.
 */
export class LiveTracer {
  private readonly policy: ResolutionPolicy;
  private view: LiveView | null = null;
  private contentId: number | null = null;
  private generation = 0;
  private pass: Pass | null = null;
  private passCount = 0;
  private readers: FilmReader[] = [];
  private reported: { at: number; activity?: RenderStatus['activity']; progress?: Progress } = { at: -Infinity };

  constructor(
    private readonly tracer: NativeTracer,
    private readonly sink: FrameSink,
    private readonly now: () => number,
  ) {
    this.policy = new ResolutionPolicy(now);
  }

  /** The tracer holds new content. */
  contentChanged(contentId: number): void {
    this.contentId = contentId;
    this.filmCleared();
  }

  /** Something else has used the tracer. */
  filmCleared(): void {
    this.generation++;
    this.pass = null;
  }

  adjust(view: LiveView): void {
    if (this.view?.contentId === view.contentId && !isDeepStrictEqual(tracerView(this.view), tracerView(view))) {
      this.generation++;
      this.policy.moved();
    }
    this.view = view;
  }

  /** Calls `reader` between launches, as soon as the film is settled at full resolution. */
  whenSettled(reader: FilmReader): void {
    this.readers.push(reader);
  }

  /** Does at most one launch. Returns the wait in ms until the next step, or null if only an edit can bring work. */
  step(): number | null {
    const { view } = this;
    if (view?.contentId !== this.contentId) return null;
    const pass = this.choosePass(view);

    if (!hasReached(pass, this.sampleGoal(pass, view))) this.launch(pass, view);
    const finished = hasReached(pass, this.sampleGoal(pass, view));
    const due = finished || hasReached(pass, pass.showAt);
    const reexposed = pass.shown !== null && pass.shown.exposureStops !== view.exposureStops;
    if (reexposed || (due && pass.shown?.samples !== pass.progress.samples)) this.show(pass, view);

    const isStale = pass.generation !== this.generation;
    const isFinal = pass.divisor === 1 && !isStale;
    if (finished && isFinal && this.readers.length > 0) {
      const film = { view: pass.view, samples: pass.progress.samples, exposureStops: view.exposureStops };
      for (const reader of this.readers.splice(0)) reader(film);
      return 0;
    }
    const msUntilRest = this.policy.msUntilRest();
    const isResting = isFinal && msUntilRest === 0;
    this.report(pass, !isResting ? 'previewing' : finished ? restingActivity(pass, view) : 'rendering');
    if (!finished || isStale) return 0;
    return isResting ? null : msUntilRest;
  }

  private choosePass(view: LiveView): Pass {
    const { pass, policy } = this;
    if (!pass) return this.startPass(view, policy.divisor, { isPreview: true });
    if (pass.isPreview && !pass.shown) {
      // The one stale work that goes on. If each move dropped the preview before it, a long drag would show nothing.
      if (pass.tracedMs <= STALLED_MS) return pass;
      policy.frameTook(pass.tracedMs);
      return policy.divisor === pass.divisor ? pass : this.startPass(view, policy.divisor, { isPreview: true });
    }
    if (pass.generation !== this.generation) return this.startPass(view, policy.divisor, { isPreview: true });
    if (pass.divisor > 1 && pass.shown && policy.msUntilRest() === 0) {
      return this.startPass(view, finerDivisor(pass.divisor), { isPreview: false });
    }
    return pass;
  }

  private startPass(live: LiveView, divisor: number, { isPreview }: { isPreview: boolean }): Pass {
    const view = tracerView(live, divisor);
    this.tracer.setView(view);
    this.pass = {
      id: this.passCount++,
      generation: this.generation,
      view,
      divisor,
      isPreview,
      progress: { samples: 0, samplesStarted: 0, settled: true, done: false },
      tracedMs: 0,
      showAt: 1,
      shown: null,
    };
    return this.pass;
  }

  /** Even a paused view gets one sample, so that the picture follows the camera. */
  private sampleGoal(pass: Pass, view: LiveView): number {
    const shouldSettle = view.paused || this.readers.length > 0;
    return shouldSettle ? Math.max(1, pass.progress.samples) : view.sampleLimit;
  }

  private launch(pass: Pass, view: LiveView): void {
    const mustBeShort = this.policy.msUntilRest() > 0 || this.tracer.device.hasWatchdog;
    const startedAt = this.now();
    pass.progress = this.tracer.launch({
      budgetMs: mustBeShort ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS,
      sampleLimit: Math.min(pass.showAt, this.sampleGoal(pass, view)),
    });
    pass.tracedMs += this.now() - startedAt;
  }

  private show(pass: Pass, { exposureStops }: LiveView): void {
    const { view, generation, divisor, tracedMs } = pass;
    const { samples } = pass.progress;
    const header = { generation, camera: view.camera, width: view.width, height: view.height, divisor };
    const startedAt = this.now();
    this.sink.sendFrame({ ...header, samples, exposureStops }, (pixels) =>
      this.tracer.readDisplay(exposureStops, pixels),
    );
    const readMs = this.now() - startedAt;
    if (pass.isPreview && !pass.shown) this.policy.frameTook(tracedMs + readMs);
    pass.shown = { samples, exposureStops };
    pass.showAt = nextShownSample({ samples, tracedMs, readMs });
  }

  private report(pass: Pass, activity: RenderStatus['activity']): void {
    const { reported } = this;
    const isWorking = activity === 'previewing' || activity === 'rendering';
    const isDue = isWorking ? this.now() - reported.at >= STATUS_INTERVAL_MS : pass.progress !== reported.progress;
    if (!isDue && activity === reported.activity) return;
    this.reported = { at: this.now(), activity, progress: pass.progress };
    const samplesStarted = activity === 'previewing' ? 0 : pass.progress.samplesStarted;
    this.sink.sendStatus({ activity, pass: pass.id, samplesStarted, stats: this.tracer.stats() });
  }
}

function hasReached({ progress }: Pass, samples: number): boolean {
  return progress.settled && progress.samples >= samples;
}

function restingActivity({ progress }: Pass, view: LiveView): RenderStatus['activity'] {
  return progress.samples >= view.sampleLimit ? 'done' : 'paused';
}
