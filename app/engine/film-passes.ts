// Guides and layers take no device memory of their own: each is traced in turn into the one film.
import { setImmediate } from 'node:timers/promises';
import { SUM_BYTES_PER_PIXEL, type NativeTracer, type View } from './addon';

/**
 * Work that the caller steps with `next()`. A step is one launch or one copy, and nothing else may use the film between
 * steps. The caller may drop the work at any step, and must then call `setView`.
 */
export type Steps<Result> = Generator<void, Result, void>;

export type Output = View['output'];

export interface PassRequest {
  /** Those of the image that the pass goes with. For guides, their own. */
  samples: number;
  budgetMs: number;
  /** Fills the film of each pass, once its view is set, in place of tracing those samples. */
  fill?: (output: Output) => Steps<void>;
}

/** 16 MB of sums, which take a few milliseconds to copy. */
const PIECE_PIXELS = 2 ** 19;
/** Enough for smooth edges, in a pass that has no lighting to converge. */
const DATA_SAMPLES = 32;

/** The others are data, which need no light and no exposure. */
export const isLightOutput = (output: Output): boolean => ['beauty', 'emission', 'direct', 'indirect'].includes(output);

/** Of a pass that goes with an image of so many samples. */
export function samplesFor(output: Output, samples: number): number {
  if (isLightOutput(output) || output === 'albedoGuide' || output === 'normalGuide') return samples;
  if (['depth', 'objectId', 'materialId'].includes(output)) return 1;
  return Math.min(samples, DATA_SAMPLES);
}

/** Linear premultiplied RGBA, top row first. */
export function filmOf(tracer: NativeTracer, { width, height }: View): Float32Array {
  const film = new Float32Array(4 * width * height);
  tracer.readFilm(film);
  return film;
}

/** Replaces the film with another output of the same view. */
export function* tracePass(
  tracer: NativeTracer,
  view: View,
  output: Output,
  { samples, budgetMs, fill }: PassRequest,
): Steps<void> {
  tracer.setView({ ...view, output });
  if (fill) return yield* fill(output);
  const request = { budgetMs, sampleLimit: samplesFor(output, samples) };
  do yield;
  while (!tracer.launch(request).done);
}

/**
 * Runs `work` while the settled film of `view` waits in host memory, and puts that back bit for bit. The tracer's
 * counts and times start again, as after any `restoreFilm`. `return()` stops the work and puts the film back at once.
 */
export function* withFilmAside<Result>(tracer: NativeTracer, view: View, work: Steps<Result>): Steps<Result> {
  const state = tracer.filmState();
  const pixels = view.width * view.height;
  const pieces: Uint8Array[] = [];
  for (let first = 0; first < pixels; first += PIECE_PIXELS) {
    const sums = new Uint8Array(Math.min(PIECE_PIXELS, pixels - first) * SUM_BYTES_PER_PIXEL);
    tracer.readSums(first, sums);
    pieces.push(sums);
    yield;
  }
  function* putBack(): Steps<void> {
    tracer.setView(view);
    tracer.restoreFilm(state);
    for (const [index, sums] of pieces.entries()) {
      yield;
      tracer.writeSums(index * PIECE_PIXELS, sums);
    }
  }
  try {
    const result = yield* work;
    yield* putBack();
    pieces.length = 0;
    return result;
  } finally {
    if (pieces.length > 0) Array.from(putBack());
  }
}

/** Takes every step, and lets the event loop turn between them. */
export async function runSteps<Result>(steps: Steps<Result>, onStep?: () => void): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    onStep?.();
    await setImmediate();
  }
}
