import { setImmediate } from 'node:timers/promises';
import type { EngineCalls, SavedImage } from '../../protocol/child-calls';
import type { ProgressListener } from '../../protocol/rpc';
import type { NativeTracer } from '../addon';
import { EXR_LAYERS } from '../exr-layers';
import { runSteps } from '../film-passes';
import { captureExport } from '../image-export';
import type { Warn } from './engine-events';
import type { LiveScene } from './live-scene';
import type { LiveTracer } from './live-tracer';
import { displayOf, tracerView, wantsDenoising } from './tracer-view';

interface Parts {
  live: LiveTracer;
  tracer: NativeTracer;
  scene: LiveScene;
  nativeFolder: string;
  warn: Warn;
}

const PROGRESS_INTERVAL_MS = 100;
/** With layers, three more images of light follow the first. */
const TRACING_SHARE = { plain: 0.95, layered: 0.25 };

/** Traces a picture of any size from its first sample, and writes it. The window's image waits meanwhile. */
export async function renderToFile(
  { live, tracer, scene, nativeFolder, warn }: Parts,
  { path, view: wanted, edits, layers }: Parameters<EngineCalls['render']>[0],
  { signal, onProgress }: { signal: AbortSignal; onProgress: ProgressListener },
): Promise<SavedImage> {
  const { budgetMs, giveBack } = live.lend(wanted);
  const view = { ...tracerView(wanted), previewFilter: false };
  const share = TRACING_SHARE[layers ? 'layered' : 'plain'];
  const startedAt = performance.now();
  let toldAt = 0;
  function step(stage: string, fraction: number): void {
    signal.throwIfAborted();
    if (performance.now() < toldAt + PROGRESS_INTERVAL_MS) return;
    toldAt = performance.now();
    onProgress({ stage, fraction });
  }
  try {
    scene.light(wanted.look, edits, wanted.spin);
    tracer.setView(view);
    let progress;
    do {
      await setImmediate();
      progress = tracer.launch({ budgetMs, sampleLimit: wanted.sampleLimit });
      step('Tracing', (share * progress.samplesStarted) / wanted.sampleLimit);
    } while (!progress.done);

    const tracedMs = performance.now() - startedAt;
    const capture = captureExport(tracer, {
      ...{ path, view, display: displayOf(wanted), samples: wanted.sampleLimit, budgetMs, discardFilm: true },
      ...{ scene: scene.scene, onWarning: (text) => warn('The image was not denoised', text) },
      ...(layers && { layers: EXR_LAYERS }),
      ...(wantsDenoising(wanted) && { denoiser: { folder: nativeFolder, signal } }),
    });
    const guessed = () => Math.min((share * (performance.now() - startedAt)) / tracedMs, TRACING_SHARE.plain);
    const write = await runSteps(capture, () => step(layers ? 'Tracing layers' : 'Tracing guides', guessed()));
    onProgress({ stage: wantsDenoising(wanted) ? 'Denoising' : 'Saving', fraction: TRACING_SHARE.plain });
    const { denoised } = await write();
    return { width: view.width, height: view.height, samples: progress.samples, isDenoised: denoised };
  } finally {
    giveBack();
  }
}
