import type { FilmState, NativeTracer, Progress, View } from '../addon';
import { nextShownSample } from './frame-pacing';
import type { FrameSink } from './frame-sender';

interface Origin {
  id: number;
  generation: number;
  view: View;
  divisor: number;
  /** The first pass of its generation, whose time the resolution policy learns from. */
  isPreview: boolean;
}

/** One clearing of the film, and what has been traced into it since. */
export class Pass {
  readonly id: number;
  readonly generation: number;
  readonly view: View;
  readonly divisor: number;
  readonly isPreview: boolean;
  progress: Progress = { samples: 0, samplesStarted: 0, settled: true, done: false };
  tracedMs = 0;
  /** The sample count at which the next frame is due. */
  showAt = 1;
  shown: { samples: number; exposureStops: number } | null = null;
  /** How far it was at its last checkpoint. */
  kept = { samplesStarted: 0, tracedMs: 0 };
  private restoredSamples = 0;

  constructor(
    private readonly tracer: NativeTracer,
    private readonly now: () => number,
    origin: Origin,
  ) {
    ({ id: this.id, generation: this.generation, view: this.view } = origin);
    ({ divisor: this.divisor, isPreview: this.isPreview } = origin);
    tracer.setView(this.view);
  }

  /** The tracer's film has been put at `state`. */
  restored({ startedItems }: FilmState): void {
    const samplesStarted = startedItems / (this.view.width * this.view.height);
    this.restoredSamples = Math.floor(samplesStarted);
    this.progress = { samples: this.restoredSamples, samplesStarted, settled: true, done: false };
    this.kept = { samplesStarted, tracedMs: 0 };
  }

  hasReached(samples: number): boolean {
    return this.progress.settled && this.progress.samples >= samples;
  }

  launch(budgetMs: number, sampleLimit: number): void {
    const startedAt = this.now();
    this.progress = this.tracer.launch({ budgetMs, sampleLimit });
    this.tracedMs += this.now() - startedAt;
  }

  /** Sends a frame, and gives the time in ms that this took. */
  show(sink: FrameSink, exposureStops: number): number {
    const { view, generation, divisor, tracedMs, restoredSamples } = this;
    const { samples } = this.progress;
    const header = { generation, camera: view.camera, width: view.width, height: view.height, divisor };
    const startedAt = this.now();
    sink.sendFrame({ ...header, samples, exposureStops }, (pixels) => this.tracer.readDisplay(exposureStops, pixels));
    const readMs = this.now() - startedAt;
    this.shown = { samples, exposureStops };
    this.showAt = restoredSamples + nextShownSample({ samples: samples - restoredSamples, tracedMs, readMs });
    return readMs;
  }
}
