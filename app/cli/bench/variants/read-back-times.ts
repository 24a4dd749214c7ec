// What a frame costs on its way from the film to a file like the window's.
import { closeSync, openSync, writeSync } from 'node:fs';
import type { NativeTracer, View } from '../../../engine/addon';
import { SHORT_LAUNCH_MS } from '../../../engine/launch-budget';
import { median } from '../median';

export interface ReadBackTimes {
  isFiltered: boolean;
  /** Medians. This one is of `readDisplay` alone. */
  readMs: number;
  /** From one frame to the next, where each is one sample of a new view. */
  inTurnMs: number;
  overlappedMs: number;
  /** The last frame is the same both ways, though the film was cleared and traced again while it travelled. */
  isSameFrame: boolean;
}

const FRAMES = 31;

function timed(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export function measureReadBack(tracer: NativeTracer, view: View, isFiltered: boolean, path: string): ReadBackTimes {
  const display = { exposureStops: 0, filtered: isFiltered };
  const pixels = Buffer.alloc(4 * view.width * view.height);
  const file = openSync(path, 'w');
  const trace = (seed: number, meanwhile?: () => void) => {
    tracer.setView({ ...view, seed, previewFilter: isFiltered });
    const request = { budgetMs: SHORT_LAUNCH_MS, sampleLimit: 1 };
    for (let { done } = tracer.launch(request, meanwhile); !done;) ({ done } = tracer.launch(request));
  };
  const send = () => writeSync(file, pixels, 0, pixels.length, 0);
  const deliver = () => {
    tracer.finishDisplay(pixels);
    send();
  };
  const medianOf = (frame: (index: number) => number) => {
    // The filter forgets the frames before.
    tracer.update({});
    return median(Array.from({ length: FRAMES }, (_, index) => frame(index)));
  };
  try {
    const reads: number[] = [];
    const inTurnMs = medianOf((index) =>
      timed(() => {
        trace(index);
        reads.push(timed(() => tracer.readDisplay(display, pixels)));
        send();
      }),
    );
    const wanted = Buffer.from(pixels);
    const overlappedMs = medianOf((index) =>
      timed(() => {
        trace(index, index > 0 ? deliver : undefined);
        tracer.startDisplay(display);
      }),
    );
    trace(FRAMES, deliver);
    return { isFiltered, readMs: median(reads), inTurnMs, overlappedMs, isSameFrame: pixels.equals(wanted) };
  } finally {
    closeSync(file);
  }
}
