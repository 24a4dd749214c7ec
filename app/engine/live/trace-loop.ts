import type { LiveView } from '../../protocol/live-view';
import { isOverBudget, messageOf } from '../../protocol/rpc';
import type { NativeTracer } from '../addon';
import type { Steps } from '../film-passes';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import type { Denoised, Denoising } from './denoising';
import type { Warn } from './engine-events';
import type { Errand, Errands } from './errands';
import type { FilmKeeper } from './film-keeper';
import type { Pass } from './pass';
import type { Passes } from './passes';
import type { Presenter } from './presenter';
import type { ResolutionPolicy } from './resolution-policy';
import type { StatusReporter } from './status-reporter';
import type { Surveying } from './surveyor';
import { TimeShare } from './time-share';
import { wantsDenoising } from './tracer-view';

/** How often a finished image looks for its denoising. Stepping meanwhile also keeps the hang watch on. */
const DENOISER_POLL_MS = 20;

export interface LoopParts {
  tracer: NativeTracer;
  surveyor?: Surveying;
  longestLaunchMs: number;
  warn: Warn;
  now: () => number;
}

export interface SettledFilm {
  pass: Pass;
  live: LiveView;
  budgetMs: number;
  /** Null if there is no denoiser, or it fails. */
  denoised(): Steps<Promise<Denoised | null>>;
}

export interface FilmReader extends Required<Omit<Errand, 'steps'>> {
  read(film: SettledFilm): Steps<void>;
}

/** Chooses what each step does for a view: an errand, a launch or a rest. */
export class TraceLoop {
  private readonly share: TimeShare;
  private readonly readers: FilmReader[] = [];
  private smallPool = false;
  /** Why the last step could do nothing. */
  private refusal: string | null = null;

  constructor(
    private readonly parts: LoopParts,
    private readonly policy: ResolutionPolicy,
    private readonly keeper: FilmKeeper,
    private readonly passes: Passes,
    private readonly errands: Errands,
    private readonly denoising: Denoising,
    private readonly presenter: Presenter,
    private readonly status: StatusReporter,
  ) {
    this.share = new TimeShare(parts.now);
  }

  whenSettled(reader: FilmReader): void {
    this.readers.push(reader);
  }

  usePool({ isSmall }: { isSmall: boolean }): void {
    this.parts.tracer.setLimits({ smallPool: isSmall });
    this.smallPool = isSmall;
    this.status.invalidate();
  }

  launchMs({ pace }: LiveView): number {
    const { tracer, longestLaunchMs } = this.parts;
    const mustBeShort = pace !== 'full' || this.policy.isEditing() || tracer.device.hasWatchdog;
    return Math.min(mustBeShort ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS, longestLaunchMs);
  }

  /** Returns the wait in ms until the next step, or null if only a call can bring work. */
  step(view: LiveView): number | null {
    const { errands, denoising } = this;
    const isResting = view.pace === 'rest' && this.readers.length === 0 && (errands.kind ?? 'guides') === 'guides';
    // The wheel reaches a window that is not in front, and then the user is here all the same.
    const mustShare = (view.pace !== 'full' || denoising.needsProcessor) && this.policy.msUntilRest() === 0;
    const waitMs = mustShare && !isResting ? this.share.msUntilTurn() : 0;
    if (waitMs > 0) return waitMs;

    const startedAt = this.parts.now();
    try {
      if (this.smallPool !== (view.pace !== 'full')) this.usePool({ isSmall: !this.smallPool });
      const mayDenoise = wantsDenoising(view) && !isResting;
      if (!mayDenoise) denoising.interrupt();
      if (errands.kind === 'guides' && (!mayDenoise || this.presenter.isOutdated(this.passes.current!, view))) {
        errands.cutShort();
      }
      if (!isResting) this.surveyIfDue(view);
      if (errands.kind) return this.runErrand(view);
      return isResting ? this.rest(view) : this.trace(view);
    } catch (error) {
      if (!isOverBudget(error)) throw error;
      return this.refused(error, view);
    } finally {
      this.share.workedSince(startedAt);
    }
  }

  /** A preview shows first, and the scene that it shows is the one surveyed. */
  private surveyIfDue(view: LiveView): void {
    const {
      errands,
      passes,
      parts: { surveyor },
    } = this;
    if (!surveyor || (errands.kind ?? 'guides') !== 'guides') return;
    const pass = passes.current;
    if (!pass || passes.isStale(pass) || (pass.isPreview && !pass.shown)) return;
    const budgetMs = this.launchMs(view);
    if (!surveyor.hasQuestions(view, this.policy.msUntilRest() === 0)) return;
    errands.cutShort();
    const refuse = (error: unknown) => isOverBudget(error) && surveyor.giveUp();
    if (passes.current)
      errands.start({ kind: 'survey', steps: pass.settledAside(surveyor.next(view, budgetMs), budgetMs), refuse });
  }

  private runErrand(view: LiveView): number {
    this.presenter.deliver();
    if (this.errands.kind === 'layers') this.status.report('saving', view, this.passes.current);
    this.errands.step();
    return 0;
  }

  private trace(view: LiveView): number | null {
    const pass = this.passes.choose(view, this.launchMs(view));
    // Even a paused view gets one sample, so that the picture follows the camera.
    const goal = view.paused || this.readers.length > 0 ? Math.max(1, pass.progress.samples) : view.sampleLimit;
    if (!pass.hasReached(goal)) {
      const mustSettle = this.presenter.mustSettle(pass, view);
      pass.launch(this.launchMs(view), mustSettle ? 0 : Math.min(pass.showAt, goal), () => this.presenter.deliver());
    }
    this.refusal = null;
    const finished = pass.hasReached(goal);
    const due = finished || pass.hasReached(pass.showAt);
    this.show(pass, view, due);
    if (finished) this.presenter.deliver();

    const isStale = this.passes.isStale(pass);
    const isFinal = pass.divisor === 1 && !isStale;
    if (finished && isFinal && this.readers.length > 0) return this.startReading(this.readers.shift()!, pass, view);
    const msUntilRest = this.policy.msUntilRest();
    if (!isStale && this.parts.surveyor?.hasQuestions(view, msUntilRest === 0)) return 0;
    if (!isFinal || msUntilRest > 0) {
      this.status.report('previewing', view, pass);
      return finished && !isStale ? msUntilRest : 0;
    }
    if (finished && !(wantsDenoising(view) && this.denoising.owes(pass))) return this.rest(view);
    if (finished) this.keeper.keep(pass);
    else this.keeper.keepIfDue(pass);
    this.status.report(finished ? 'denoising' : 'rendering', view, pass);
    const isStarted = due && this.denoiseIfDue(pass, view, finished);
    return finished && !isStarted ? DENOISER_POLL_MS : 0;
  }

  private show(pass: Pass, view: LiveView, isDue: boolean): void {
    const isFirstPreview = pass.isPreview && !pass.shown;
    const readMs = this.presenter.present(pass, view, isDue);
    if (isDue) pass.planNextFrame(readMs);
    if (isFirstPreview && pass.shown) this.policy.frameTook(pass.tracedMs + readMs);
  }

  private denoiseIfDue(pass: Pass, view: LiveView, isFinal: boolean): boolean {
    const isDue = wantsDenoising(view) && this.denoising.isDue(pass, { isFinal, inBackground: view.pace !== 'full' });
    if (isDue) this.errands.start({ kind: 'guides', steps: this.denoising.start(pass, this.launchMs(view), isFinal) });
    return isDue;
  }

  private startReading(reader: FilmReader, pass: Pass, live: LiveView): number {
    const budgetMs = this.launchMs(live);
    const steps = reader.read({ pass, live, budgetMs, denoised: () => this.denoising.finalImage(pass, budgetMs) });
    this.errands.start({ ...reader, steps });
    return this.runErrand(live);
  }

  private rest(view: LiveView): null {
    this.presenter.deliver();
    this.passes.putAway(this.launchMs(view));
    const pass = this.passes.current;
    const isDone = pass?.divisor === 1 && !this.passes.isStale(pass) && pass.hasReached(view.sampleLimit);
    const isEarly = isDone && pass.progress.samples < view.sampleLimit;
    this.status.report(isEarly ? 'converged' : isDone ? 'done' : 'paused', view, pass);
    return null;
  }

  /** The next edit or change of limits tries again. */
  private refused(error: unknown, view: LiveView): null {
    if (this.refusal !== messageOf(error)) this.parts.warn('The image does not fit in memory', messageOf(error));
    this.refusal = messageOf(error);
    this.parts.surveyor?.giveUp();
    for (const reader of this.readers.splice(0)) reader.refuse(error);
    this.status.report('paused', view, this.passes.current);
    return null;
  }
}
