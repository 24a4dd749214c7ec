import { isDeepStrictEqual } from 'node:util';
import type { FrameHeader } from '../../protocol/frames';
import type { LiveView } from '../../protocol/live-view';
import type { NativeTracer } from '../addon';
import type { Denoising } from './denoising';
import type { FrameSink } from './frame-sender';
import type { Pass } from './pass';
import { displayOf, wantsDenoising } from './tracer-view';

/** The preview filter on the CPU, until a read has been timed. */
const GUESSED_MS_PER_PIXEL = 3e-4;
/** The time of a smaller read says more about waking threads than about its pixels. */
const LEAST_TIMED_PIXELS = 30_000;
/** The engine hears of no edit during a read. */
const LONGEST_FILTERED_READ_MS = 100;
/** The filter has faded out by here. */
const CLEAN_SAMPLES = 512;

interface Parts {
  tracer: NativeTracer;
  sink: FrameSink;
  now: () => number;
}

/** Chooses what each frame shows: the denoised image if there is one, else the film, through the filter if it can. */
export class Presenter {
  private filterMsPerPixel: number;
  /** Of a picture that is on its way from the GPU. */
  private started: FrameHeader | null = null;

  constructor(
    private readonly parts: Parts,
    private readonly denoising: Denoising,
  ) {
    this.filterMsPerPixel = parts.tracer.device.kind === 'cpu' ? GUESSED_MS_PER_PIXEL : 0;
  }

  /** Whether the frame on screen is of this pass, but not shown as the user now wants it. */
  isOutdated({ shown }: Pass, view: LiveView): boolean {
    if (!shown) return false;
    return !isDeepStrictEqual(shown.display, displayOf(view)) || (shown.cleaning !== 'none' && !wantsDenoising(view));
  }

  /** The filter takes only a settled film, so no more paths should start until the frame has been sent. */
  mustSettle(pass: Pass, view: LiveView): boolean {
    return this.isOutdated(pass, view) && this.cleaningOf(pass, view) === 'filtered';
  }

  /** Sends the frame that `present` has started, if any. It costs a GPU no time if a launch is under way. */
  deliver(): void {
    const { started } = this;
    this.started = null;
    if (started) this.parts.sink.sendFrame(started, (pixels) => this.parts.tracer.finishDisplay(pixels));
  }

  /**
   * Sends or starts a frame if there is news, and gives the time in ms that this took. `isDue`: the film is worth a look.
   */
  present(pass: Pass, view: LiveView, isDue: boolean): number {
    this.deliver();
    const cleaning = this.cleaningOf(pass, view);
    const isOutdated = this.isOutdated(pass, view);
    const { shown, progress } = pass;
    const denoised = cleaning === 'denoised' ? this.denoising.result : null;
    let hasNews: boolean;
    if (denoised) hasNews = isOutdated || shown?.denoised !== denoised;
    else if (isOutdated) hasNews = cleaning === 'none' || progress.settled;
    else hasNews = isDue && shown?.samples !== progress.samples && !this.holdsFrame(pass, cleaning);
    if (!hasNews) return 0;

    const { tracer, sink, now } = this.parts;
    const { generation, divisor, region } = pass;
    const { camera, width, height } = pass.view;
    const { samples } = denoised ?? progress;
    const display = displayOf(view);
    const header = {
      generation,
      camera,
      width,
      height,
      divisor,
      samples,
      cleaning,
      exposureStops: view.exposureStops,
      ...(region && { region }),
    };
    const startedAt = now();
    const request = { ...display, filtered: cleaning === 'filtered' };
    if (denoised) {
      sink.sendFrame(header, (pixels) => tracer.develop(display, denoised.linear, pixels));
    } else if (tracer.device.kind === 'cpu') {
      sink.sendFrame(header, (pixels) => tracer.readDisplay(request, pixels));
    } else {
      tracer.startDisplay(request);
      this.started = header;
    }
    const readMs = now() - startedAt;
    const isTimed = cleaning === 'filtered' && tracer.device.kind === 'cpu' && width * height >= LEAST_TIMED_PIXELS;
    if (isTimed) this.filterMsPerPixel = readMs / (width * height);
    pass.shown = { samples, display, cleaning, denoised };
    return readMs;
  }

  private cleaningOf({ view: traced, divisor, isRestored }: Pass, view: LiveView): FrameHeader['cleaning'] {
    if (!wantsDenoising(view) || traced.output !== 'beauty') return 'none';
    if (divisor === 1 && this.denoising.result) return 'denoised';
    const isAffordable = this.filterMsPerPixel * traced.width * traced.height <= LONGEST_FILTERED_READ_MS;
    return traced.previewFilter && !isRestored && isAffordable ? 'filtered' : 'none';
  }

  /** A filtered frame looks better than the film that follows it, so it stays until the denoised one comes. */
  private holdsFrame({ shown, progress }: Pass, cleaning: FrameHeader['cleaning']): boolean {
    const isStepBack = shown?.cleaning === 'filtered' && cleaning === 'none' && progress.samples < CLEAN_SAMPLES;
    return isStepBack && this.denoising.problem === null;
  }
}
