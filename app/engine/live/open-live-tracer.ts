import type { Outline } from '../../protocol/frames';
import type { NativeTracer } from '../addon';
import { restoreCheckpoint, writeCheckpoint } from '../checkpoint';
import { denoise, hasDenoiser } from '../denoiser';
import type { Warn } from './engine-events';
import type { FrameSink } from './frame-sender';
import { LiveScene } from './live-scene';
import { LiveTracer } from './live-tracer';
import { Surveyor } from './surveyor';

interface Options {
  tracer: NativeTracer;
  sink: FrameSink & { sendOutline?: (outline: Outline | null) => void };
  /** Holds the denoiser. */
  nativeFolder: string;
  checkpointFile: string;
  longestLaunchMs?: number | null;
  warn: Warn;
}

/**
 * The window's loop, which needs no Electron. Await `scene.show(content)`, call `live.contentChanged(content.id)` and
 * `live.adjust(view)`, and let a `Stepper` step it. `liveChoicesOf` makes most of a view from a document's settings.
 */
export function openLiveTracer(options: Options): { live: LiveTracer; scene: LiveScene; surveyor: Surveyor } {
  const { tracer, sink, nativeFolder: folder, checkpointFile, warn } = options;
  const scene = new LiveScene(tracer);
  const surveyor = new Surveyor({ tracer, scene, sendOutline: (outline) => sink.sendOutline?.(outline) });
  const live = new LiveTracer({
    ...{ tracer, sink, warn, surveyor, longestLaunchMs: options.longestLaunchMs ?? Infinity },
    checkpoint: {
      write: (view) => writeCheckpoint(tracer, checkpointFile, scene.keyOf(view), view),
      restore: (view) => restoreCheckpoint(tracer, checkpointFile, scene.keyOf(view), view),
    },
    light: (look, spin) => scene.light(look, undefined, spin),
    scene: () => scene.scene,
    denoise: hasDenoiser(folder) ? (image, job) => denoise(image, { ...job, folder }) : null,
    now: () => performance.now(),
  });
  return { live, scene, surveyor };
}
