const SHORTEST_INTERVAL_MS = 33;
const LONGEST_INTERVAL_MS = 1000;
/** Noise falls with the square root of time, so a frame a quarter later looks about a tenth cleaner. */
const GROWTH = 0.25;
/** Reading and sending frames may take a twentieth of the time, once the image has been traced that long. */
const TRACING_PER_READ = 20;

/**
 * The sample count at which to show the next frame. The tracer settles there, so every pixel has the same samples.
 * Settling and reading both cost time, so frames come quickly at first and then ever more rarely.
 */
export function nextShownSample(film: { samples: number; tracedMs: number; readMs: number }): number {
  if (film.samples === 0) return 1;
  const visibleMs = Math.min(Math.max(film.tracedMs * GROWTH, SHORTEST_INTERVAL_MS), LONGEST_INTERVAL_MS);
  // Twice the samples are always worth a read, or the noisiest frame would stay on screen the longest.
  const intervalMs = Math.max(visibleMs, Math.min(film.readMs * TRACING_PER_READ, film.tracedMs));
  return film.samples + Math.max(1, Math.floor((intervalMs * film.samples) / film.tracedMs));
}
