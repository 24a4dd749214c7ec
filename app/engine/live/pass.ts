import type { Region } from '../../document/projection';
import type { TracerStats } from '../../document/stats';
import type { FrameHeader } from '../../protocol/frames';
import type { DisplayRequest, FilmState, NativeTracer, Progress, View } from '../addon';
import { withFilmAside, type Steps } from '../film-passes';
import { addedStats } from './added-stats';
import { nextShownSample } from './frame-pacing';

interface Origin {
  id: number;
  generation: number;
  view: View;
  divisor: number;
  /** The first pass of its generation, whose time the resolution policy learns from. */
  isPreview: boolean;
  region?: Region;
}

/** One clearing of the film, and what has been traced into it since. */
export class Pass {
  readonly id: number;
  readonly generation: number;
  readonly view: View;
  readonly divisor: number;
  readonly isPreview: boolean;
  readonly region?: Region;
  progress: Progress = { samples: 0, samplesStarted: 0, settled: true, done: false, converged: false };
  tracedMs = 0;
  /** The sample count at which the next frame is due. */
  showAt = 1;
  /** Its frame on screen. `denoised` tells one denoised image from another. */
  shown: (Pick<FrameHeader, 'samples' | 'cleaning'> & { display: DisplayRequest; denoised: object | null }) | null =
    null;
  /** The film has been put back, so the preview filter cannot take it. */
  isRestored = false;
  /** How far it was at its last checkpoint. */
  kept = { samplesStarted: 0, tracedMs: 0 };
  private restoredSamples = 0;
  private earlierStats: TracerStats | null = null;

  constructor(
    private readonly tracer: NativeTracer,
    private readonly now: () => number,
    origin: Origin,
  ) {
    ({ id: this.id, generation: this.generation, view: this.view } = origin);
    ({ divisor: this.divisor, isPreview: this.isPreview, region: this.region } = origin);
    tracer.setView(this.view);
  }

  /** The tracer's film has been put at `state`. Its figures go on from `stats`. */
  restored({ startedItems }: FilmState, stats: TracerStats | null): void {
    const samplesStarted = startedItems / (this.view.width * this.view.height);
    this.isRestored = true;
    this.earlierStats = stats;
    this.restoredSamples = Math.floor(samplesStarted);
    this.progress = { samples: this.restoredSamples, samplesStarted, settled: true, done: false, converged: false };
    this.kept = { samplesStarted, tracedMs: 0 };
  }

  /** A converged film has all the samples that it will get. */
  hasReached(samples: number): boolean {
    return this.progress.settled && (this.progress.converged || this.progress.samples >= samples);
  }

  launch(budgetMs: number, sampleLimit: number, meanwhile?: () => void): void {
    const startedAt = this.now();
    this.progress = this.tracer.launch({ budgetMs, sampleLimit }, meanwhile);
    this.tracedMs += this.now() - startedAt;
  }

  /** Follows each look at the film. `readMs` is the time that its frame took, if one was sent. */
  planNextFrame(readMs: number): void {
    const { tracedMs, restoredSamples } = this;
    const samples = this.progress.samples - restoredSamples;
    this.showAt = restoredSamples + nextShownSample({ samples, tracedMs, readMs });
  }

  /** Other work is about to take the film, and will put it back. */
  leavesTheFilm(): void {
    this.earlierStats = this.stats();
    this.isRestored = true;
  }

  /** Steps `work` while the settled film waits in host memory. */
  aside<Result>(work: Steps<Result>): Steps<Result> {
    return withFilmAside(this.tracer, this.view, this.inTheFilm(work));
  }

  /** The same for a film that may have paths in flight, which end first. */
  *settledAside<Result>(work: Steps<Result>, budgetMs: number): Steps<Result> {
    while (!this.progress.settled) yield this.launch(budgetMs, 0);
    return yield* this.aside(work);
  }

  stats(): TracerStats {
    const stats = this.tracer.stats();
    return this.earlierStats ? { ...addedStats(this.earlierStats, stats), samples: this.progress.samples } : stats;
  }

  private *inTheFilm<Result>(work: Steps<Result>): Steps<Result> {
    this.leavesTheFilm();
    return yield* work;
  }
}
