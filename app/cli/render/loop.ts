import { setImmediate } from 'node:timers/promises';
import type { LaunchRequest, NativeTracer, Progress } from '../../engine/addon';
import { printNote } from '../output';
import { withProgress, type ProgressBar } from '../progress-bar';
import type { RenderCheckpoint } from './checkpoint';
import { withStopSignal } from '../stop-signal';

function showProgress(bar: ProgressBar, { samplesStarted }: Progress, first: number, last: number): void {
  const label = `Rendering, ${(Math.floor(10 * samplesStarted) / 10).toFixed(1)} of ${last} samples`;
  bar.update(label, (samplesStarted - first) / (last - first));
}

/** Launches until every pixel has its samples, or has met the noise target. */
export function trace(tracer: NativeTracer, request: LaunchRequest, firstSample: number): Promise<void> {
  return withProgress(async (bar) => {
    for (let progress; !(progress = tracer.launch(request)).done;) {
      showProgress(bar, progress, firstSample, request.sampleLimit);
      await setImmediate();
    }
  });
}

/** The same, from the checkpoint if there is one. It is saved now and then, at the end, and when the user stops. */
export function traceWithCheckpoint(
  tracer: NativeTracer,
  request: LaunchRequest,
  checkpoint: RenderCheckpoint,
): Promise<void> {
  const first = checkpoint.restore(tracer);
  return withStopSignal(async (signal) => {
    await withProgress(async (bar) => {
      for (;;) {
        const isSettling = signal.aborted || checkpoint.isDue;
        const progress = tracer.launch(isSettling ? { ...request, sampleLimit: 0 } : request);
        if (progress.done) checkpoint.save(tracer);
        const isFinished = !isSettling || progress.converged || progress.samples >= request.sampleLimit;
        if (progress.done && (signal.aborted || isFinished)) return;
        showProgress(bar, progress, first, request.sampleLimit);
        await setImmediate();
      }
    });
    if (signal.aborted) printNote(`Stopped with ${checkpoint.describe()}`);
  });
}
