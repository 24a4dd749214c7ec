import type { TracerStats } from '../../document/stats';
import { messageOf } from '../../protocol/rpc';
import type { FilmState, View } from '../addon';
import { isSticky, type Warn } from './engine-events';
import type { Pass } from './pass';
import { isSameFilm } from './tracer-view';

const SHORTEST_INTERVAL_MS = 2000;
/** So checkpoints take under 2% of the time. */
const TRACING_PER_WRITE = 60;
/** Until a write has been timed: 32 bytes at about 500 MB/s. */
const GUESSED_MS_PER_PIXEL = 6e-5;

/** The checkpoint file, for the content that the tracer holds. */
export interface CheckpointFile {
  write(view: View): void;
  restore(view: View): FilmState | null;
}

/** Decides when the film goes into the checkpoint. Only a fault of the device gets past it: all else costs samples at most. */
export class FilmKeeper {
  private heldView: View | null = null;
  /** Of the film in the file, unless another engine wrote that. */
  private heldStats: TracerStats | null = null;
  private msPerPixel = GUESSED_MS_PER_PIXEL;
  private isFailing = false;

  constructor(
    private readonly file: CheckpointFile,
    private readonly now: () => number,
    private readonly warn: Warn,
  ) {}

  /** Writes the film if it has been traced for long enough to pay for that. */
  keepIfDue(pass: Pass): void {
    const writeMs = this.msPerPixel * pass.view.width * pass.view.height;
    const intervalMs = Math.max(SHORTEST_INTERVAL_MS, writeMs * TRACING_PER_WRITE);
    if (pass.tracedMs - pass.kept.tracedMs >= intervalMs) this.keep(pass);
  }

  /** Writes the film, if it is a settled one of the image itself and has something new. */
  keep(pass: Pass): void {
    const { view, tracedMs, progress } = pass;
    if (!isWorthKeeping(pass) || !progress.settled || progress.samplesStarted === pass.kept.samplesStarted) return;
    pass.kept = { samplesStarted: progress.samplesStarted, tracedMs };
    const startedAt = this.now();
    try {
      this.file.write(view);
      this.heldView = view;
      this.heldStats = pass.stats();
      this.isFailing = false;
    } catch (error) {
      if (isSticky(error)) throw error;
      if (!this.isFailing) this.warn('A fault would lose the newest samples', messageOf(error));
      this.isFailing = true;
    }
    this.msPerPixel = (this.now() - startedAt) / (view.width * view.height);
  }

  /** A quick check, which does not look at the content. */
  mayHold(view: View): boolean {
    return isSameFilm(view, this.heldView);
  }

  /** Fills a new pass from the checkpoint, if that is of the same image. */
  restore(pass: Pass): boolean {
    let state: FilmState | null = null;
    try {
      state = this.file.restore(pass.view);
    } catch (error) {
      if (isSticky(error)) throw error;
    }
    this.heldView = state && pass.view;
    if (state) pass.restored(state, this.heldStats);
    return state !== null;
  }
}

export function isWorthKeeping({ divisor, view, progress }: Pass): boolean {
  return divisor === 1 && view.output === 'beauty' && progress.samples > 0;
}
