// How far the window's picture is from a long render, at set times after a scene is ready.
import { setTimeout } from 'node:timers/promises';
import { Stepper } from '../../../engine/live/stepper';
import { displayOf } from '../../../engine/live/tracer-view';
import type { FrameHeader } from '../../../protocol/frames';
import type { LiveView } from '../../../protocol/live-view';
import { enlarged, meanSquaredError, seedVariance } from '../image-error';
import type { Bench } from '../timed-film';
import { filmView, openLoop, type LongRender, type WindowShot } from '../window-shot';

interface Frame {
  header: FrameHeader;
  pixels: Uint8Array;
}

/** Errors are RMS, in steps of the displayed bytes. */
export interface Picture extends Pick<FrameHeader, 'samples' | 'divisor' | 'cleaning'> {
  error: number;
  /** With the long render's noise taken out. */
  ownError: number;
}

export interface Moment {
  seconds: number;
  /** Null before the first frame. */
  shown: Picture | null;
  /** In a second run, with denoising off. */
  raw: Picture | null;
}

export interface ShownResult {
  longRender: { samples: number; noise: number };
  /** Why Open Image Denoise did not run, if so. */
  denoiserProblem: string | null;
  moments: Moment[];
}

/** Runs the window's loop, and keeps the last frame that was complete at each of the rising `times`. */
async function watch(bench: Bench, { content }: WindowShot, view: LiveView, times: number[]) {
  const seen = { frames: times.map((): Frame | null => null), denoiserProblem: null as string | null };
  const live = await openLoop(bench, content, view.look.denoise ? 'denoised' : 'raw', {
    sendFrame(header, fill) {
      const pixels = new Uint8Array(4 * header.width * header.height);
      fill(pixels);
      const seconds = (performance.now() - start) / 1000;
      seen.frames = seen.frames.map((frame, index) => (seconds <= times[index] ? { header, pixels } : frame));
    },
    sendStatus: (status) => (seen.denoiserProblem = status.denoiserProblem),
  });
  const start = performance.now();
  live.contentChanged(content.id);
  live.adjust(view);
  try {
    await new Promise((resolve, reject) => {
      new Stepper(() => live.step(), reject).wake();
      setTimeout(1000 * times.at(-1)!, undefined, { signal: bench.signal }).then(resolve, reject);
    });
  } finally {
    // Content that has no view stops the loop and its denoiser.
    live.contentChanged(content.id + 1);
  }
  return seen;
}

export async function shownError(
  bench: Bench,
  shot: WindowShot,
  long: LongRender,
  times: number[],
): Promise<ShownResult> {
  const { view } = shot;
  bench.tracer.setView(filmView(shot));
  const [reference, ...halves] = [long.film, ...long.halves].map((film) => {
    const pixels = new Uint8Array(film.length);
    bench.tracer.develop(displayOf(view), film, pixels);
    return pixels;
  });
  const variance = seedVariance(halves) / halves.length;
  const judge = (frame: Frame | null): Picture | null => {
    if (!frame) return null;
    const { samples, divisor, cleaning } = frame.header;
    const squared = meanSquaredError(enlarged(frame.pixels, frame.header, view), reference);
    return {
      samples,
      divisor,
      cleaning,
      error: Math.sqrt(squared),
      ownError: Math.sqrt(Math.max(squared - variance, 0)),
    };
  };
  const shown = await watch(bench, shot, view, times);
  const raw = await watch(bench, shot, { ...view, look: { ...view.look, denoise: false } }, times);
  return {
    longRender: { samples: long.samples, noise: Math.sqrt(variance) },
    denoiserProblem: shown.denoiserProblem,
    moments: times.map((seconds, at) => ({ seconds, shown: judge(shown.frames[at]), raw: judge(raw.frames[at]) })),
  };
}
