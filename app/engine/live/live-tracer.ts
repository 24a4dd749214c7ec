import { isDeepStrictEqual } from 'node:util';
import type { Display } from '../../document/display';
import type { Look } from '../../document/look';
import type { Spin } from '../../document/motion-spin';
import type { Place } from '../../document/projection';
import type { Probed } from '../../protocol/child-calls';
import type { TracerStats } from '../../document/stats';
import type { LiveView } from '../../protocol/live-view';
import { isOverBudget } from '../../protocol/rpc';
import type { Limits, View } from '../addon';
import type { GuidedScene } from '../denoise-guides';
import { meterExposure } from '../exposure';
import { Denoising, type Denoise } from './denoising';
import { Errands } from './errands';
import { FilmKeeper, type CheckpointFile } from './film-keeper';
import type { FrameSink } from './frame-sender';
import { isSameLighting } from './live-scene';
import { Passes } from './passes';
import { Presenter } from './presenter';
import { Probe } from './probe';
import { ResolutionPolicy } from './resolution-policy';
import { StatusReporter } from './status-reporter';
import { TraceLoop, type FilmReader, type LoopParts } from './trace-loop';
import { displayOf, isSameFilm, tracerView } from './tracer-view';

interface Parts extends LoopParts {
  sink: FrameSink;
  checkpoint: CheckpointFile;
  /** Gives the tracer the latest edits, the spin, and the lights and the environment of a look, unless it has them. */
  light: (look: Look, spin?: Spin) => void;
  /** What the tracer holds. */
  scene: () => GuidedScene;
  denoise: Denoise | null;
}

/** The window's image: takes views, edits and other uses of the tracer, between the steps of its loop. */
export class LiveTracer {
  private readonly policy: ResolutionPolicy;
  private readonly passes: Passes;
  private readonly errands: Errands;
  private readonly denoising: Denoising;
  private readonly presenter: Presenter;
  private readonly status: StatusReporter;
  private readonly loop: TraceLoop;
  private readonly probe: Probe;
  private view: LiveView | null = null;
  /** A view that came during a save. */
  private waitingView: LiveView | null = null;
  private isEditWaiting = false;
  private isLent = false;
  private contentId: number | null = null;

  constructor(private readonly parts: Parts) {
    const { tracer, sink, checkpoint, light, warn, now } = parts;
    this.policy = new ResolutionPolicy(now);
    const keeper = new FilmKeeper(checkpoint, now, warn);
    this.passes = new Passes({ tracer, light, now }, this.policy, keeper);
    this.errands = new Errands(() => this.passes.filmCleared());
    this.denoising = new Denoising(parts);
    this.presenter = new Presenter(parts, this.denoising);
    this.status = new StatusReporter(() => this.stats(), sink, now, this.denoising);
    const { policy, passes, errands, denoising, presenter, status } = this;
    this.loop = new TraceLoop(parts, policy, keeper, passes, errands, denoising, presenter, status);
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
    const isSameScene = isSameLighting(before.look, view.look) && isDeepStrictEqual(before.spin, view.spin);
    if (!isSameScene) this.deliverFrame();
    const isSameImage = isSameScene && isSameFilm(tracerView(before), tracerView({ ...view, output: before.output }));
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
    this.loop.usePool({ isSmall: false });
    this.isLent = true;
    return { budgetMs: this.loop.launchMs(view), giveBack: () => (this.isLent = false) };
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
      this.parts.light(view.look, view.spin);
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
    this.loop.whenSettled(reader);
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
    const { view } = this;
    return view?.contentId !== this.contentId || this.isLent ? null : this.loop.step(view);
  }

  /** For other work than the image, which then goes on from a checkpoint. */
  private takeFilm(view: LiveView): void {
    this.deliverFrame();
    this.errands.cutShort();
    this.passes.putAway(this.loop.launchMs(view));
    this.passes.filmCleared();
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
