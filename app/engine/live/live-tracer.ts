import { isDeepStrictEqual } from 'node:util';
import type { Display } from '../../document/display';
import type { Look } from '../../document/look';
import type { Place } from '../../document/projection';
import type { Probed } from '../../protocol/child-calls';
import type { TracerStats } from '../../document/stats';
import type { LiveView } from '../../protocol/live-view';
import { isOverBudget, messageOf } from '../../protocol/rpc';
import type { Limits, NativeTracer, View } from '../addon';
import { meterExposure } from '../exposure';
import type { Steps } from '../film-passes';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import { Denoising, type Denoise, type Denoised } from './denoising';
import type { Warn } from './engine-events';
import { Errands, type Errand } from './errands';
import { FilmKeeper, type CheckpointFile } from './film-keeper';
import type { FrameSink } from './frame-sender';
import { isSameLighting } from './live-scene';
import type { Pass } from './pass';
import { Passes } from './passes';
import { Presenter } from './presenter';
import { Probe } from './probe';
import { ResolutionPolicy } from './resolution-policy';
import { StatusReporter } from './status-reporter';
import type { Surveying } from './surveyor';
import { TimeShare } from './time-share';
import { displayOf, isSameFilm, tracerView, wantsDenoising } from './tracer-view';

/** How often a finished image looks for its denoising. Stepping meanwhile also keeps the hang watch on. */
const DENOISER_POLL_MS = 20;

interface Parts {
  tracer: NativeTracer;
  sink: FrameSink;
  checkpoint: CheckpointFile;
  /** Gives the tracer the latest edits, and the lights and the environment of a look, unless it has them. */
  light: (look: Look) => void;
  denoise: Denoise | null;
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

/** The interactive loop, one launch a step. */
export class LiveTracer {
  private readonly policy: ResolutionPolicy;
  private readonly keeper: FilmKeeper;
  private readonly passes: Passes;
  private readonly errands: Errands;
  private readonly denoising: Denoising;
  private readonly presenter: Presenter;
  private readonly status: StatusReporter;
  private readonly share: TimeShare;
  private readonly probe: Probe;
  private readonly readers: FilmReader[] = [];
  private view: LiveView | null = null;
  /** A view that came during a save. */
  private waitingView: LiveView | null = null;
  private isEditWaiting = false;
  private isLent = false;
  private contentId: number | null = null;
  private smallPool = false;
  /** Why the last step could do nothing. */
  private refusal: string | null = null;

  constructor(private readonly parts: Parts) {
    const { tracer, sink, checkpoint, light, warn, now } = parts;
    this.policy = new ResolutionPolicy(now);
    this.keeper = new FilmKeeper(checkpoint, now, warn);
    this.passes = new Passes({ tracer, light, now }, this.policy, this.keeper);
    this.errands = new Errands(() => this.passes.filmCleared());
    this.denoising = new Denoising(parts);
    this.presenter = new Presenter(parts, this.denoising);
    this.status = new StatusReporter(() => this.stats(), sink, now, this.denoising);
    this.share = new TimeShare(now);
    this.probe = new Probe(parts);
  }

  /** The tracer holds new content. */
  contentChanged(contentId: number): void {
    if (this.contentId !== null) this.policy.contentChanged();
    this.contentId = contentId;
    this.errands.drop();
    this.passes.filmCleared();
    this.denoising.forget();
  }

  adjust(view: LiveView): void {
    const before = this.view;
    this.waitingView = this.errands.kind === 'save' ? view : null;
    if (this.waitingView) return;
    this.view = view;
    if (!before) return;
    const isSameLight = isSameLighting(before.look, view.look);
    if (!isSameLight) this.deliverFrame();
    const isSameImage = isSameLight && isSameFilm(tracerView(before), tracerView({ ...view, output: before.output }));
    const isSameOutput = before.output === view.output;
    if (!isSameImage) {
      this.errands.drop();
      this.denoising.forget();
    }
    if (before.contentId === view.contentId && !(isSameImage && isSameOutput)) {
      this.errands.cutShort();
      this.passes.edited();
      this.policy.moved();
    }
    if (!isDeepStrictEqual(displayOf(before), displayOf(view))) this.denoising.postpone();
    if (!before.look.denoise) this.denoising.tryAgain();
  }

  /** The next `light` will change the scene. */
  sceneEdited(): void {
    this.isEditWaiting = this.errands.kind === 'save';
    if (this.isEditWaiting) return;
    this.deliverFrame();
    this.errands.drop();
    this.denoising.forget();
    this.passes.edited();
    this.policy.moved();
  }

  /** The loop leaves the tracer alone until `giveBack`, and must then be woken. It goes on from a checkpoint. */
  lend(view: LiveView): { budgetMs: number; giveBack: () => void } {
    this.takeFilm(view);
    this.denoising.interrupt();
    this.setLimits({ smallPool: (this.smallPool = false) });
    this.isLent = true;
    return { budgetMs: this.launchMs(view), giveBack: () => (this.isLent = false) };
  }

  probeAt(place: Place): Probed | null {
    return this.probe.at(place, this.passes.current, !this.errands.kind && !this.isLent, this.denoising.result);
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

  /** Counts and times run from the last restart of the image. */
  stats(): TracerStats {
    return this.passes.current?.stats() ?? this.parts.tracer.stats();
  }

  /** The exposure that suits a view. */
  meter(view: LiveView): number {
    if (this.isLent) return view.exposureStops;
    return orIfRefused(view.exposureStops, () => {
      this.takeFilm(view);
      this.parts.light(view.look);
      return meterExposure(this.parts.tracer, tracerView(view));
    });
  }

  /** The picture of an image of `traced`, which the loop may have left since. */
  develop(traced: View, display: Display, linear: Float32Array): Uint8Array {
    const { tracer } = this.parts;
    if (this.isLent) throw new Error('An export began before the image was written.');
    if (this.errands.kind || !isSameFilm(traced, this.passes.current?.view ?? null)) {
      this.takeFilm(this.view!);
      tracer.setView(traced);
    }
    const pixels = new Uint8Array(linear.length);
    tracer.develop(display, linear, pixels);
    return pixels;
  }

  /** Steps `reader` between launches, as soon as the film is settled at full resolution. It ends a rest for so long. */
  whenSettled(reader: FilmReader): void {
    this.readers.push(reader);
  }

  /** Traces for one launch. Returns the wait in ms until the next step, or null if only a call can bring work. */
  step(): number | null {
    const waitMs = this.work();
    if (waitMs !== 0) this.deliverFrame();
    return waitMs;
  }

  /** A frame is sent during the launch that follows it. Whatever would hold that launch up calls this first. */
  deliverFrame(): void {
    this.presenter.deliver();
  }

  private work(): number | null {
    if (this.waitingView) this.adjust(this.waitingView);
    if (this.isEditWaiting) this.sceneEdited();
    const { view, errands, denoising } = this;
    if (view?.contentId !== this.contentId || this.isLent) return null;
    const isResting = view.pace === 'rest' && this.readers.length === 0 && (errands.kind ?? 'guides') === 'guides';
    // The wheel reaches a window that is not in front, and then the user is here all the same.
    const mustShare = (view.pace !== 'full' || denoising.needsProcessor) && this.policy.msUntilRest() === 0;
    const waitMs = mustShare && !isResting ? this.share.msUntilTurn() : 0;
    if (waitMs > 0) return waitMs;

    const startedAt = this.parts.now();
    try {
      if (this.smallPool !== (view.pace !== 'full')) {
        this.setLimits({ smallPool: !this.smallPool });
        this.smallPool = !this.smallPool;
      }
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

  /** For other work than the image, which then goes on from a checkpoint. */
  private takeFilm(view: LiveView): void {
    this.deliverFrame();
    this.errands.cutShort();
    this.passes.putAway(this.launchMs(view));
    this.passes.filmCleared();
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
    this.deliverFrame();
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
      pass.launch(this.launchMs(view), mustSettle ? 0 : Math.min(pass.showAt, goal), () => this.deliverFrame());
    }
    this.refusal = null;
    const finished = pass.hasReached(goal);
    const due = finished || pass.hasReached(pass.showAt);
    this.show(pass, view, due);
    if (finished) this.deliverFrame();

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
    this.deliverFrame();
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

  private launchMs({ pace }: LiveView): number {
    const { tracer, longestLaunchMs } = this.parts;
    const mustBeShort = pace !== 'full' || this.policy.isEditing() || tracer.device.hasWatchdog;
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
