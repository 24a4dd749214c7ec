import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '../../document/document';
import type { View } from '../../engine/addon';
import type { FrameSink } from '../../engine/live/frame-sender';
import type { LiveTracer } from '../../engine/live/live-tracer';
import { openLiveTracer } from '../../engine/live/open-live-tracer';
import { tracerView } from '../../engine/live/tracer-view';
import type { Content } from '../../protocol/child-calls';
import { liveChoicesOf, type LiveView } from '../../protocol/live-view';
import type { Size } from '../flag-values';
import { INSTALL_DIRECTORY } from '../install-directory';
import { loadEnvironment } from '../load-environment';
import { loadScene } from '../load-scene';
import { printWarning } from '../output';
import { chooseCamera, type CameraFlags } from '../render-camera';
import { TimedFilm, type Bench } from './timed-film';

/** A scene as the window first shows it: with the default settings, and metered. */
export interface WindowShot {
  content: Content;
  view: LiveView;
}

/** Two halves with seeds of their own, so that its noise is known. */
export interface LongRender {
  film: Float32Array;
  halves: Float32Array[];
  samples: number;
}

/** The window's is 0. */
const LONG_SEEDS = [1, 2];
const NO_SINK: FrameSink = { sendFrame: () => undefined, sendStatus: () => undefined };

/** A new loop over the content. Loops that are named alike share a checkpoint. */
export async function openLoop(bench: Bench, content: Content, name: string, sink: FrameSink): Promise<LiveTracer> {
  const { tracer, folder, signal } = bench;
  const { live, scene } = openLiveTracer({
    ...{ tracer, sink, nativeFolder: INSTALL_DIRECTORY, checkpointFile: join(folder, name) },
    warn: (title, detail) => printWarning(`${title}: ${detail}`),
  });
  await scene.show(content, { signal });
  return live;
}

/** It leaves the scene in the bench's tracer, which must be empty. */
export async function showShot(
  bench: Bench,
  file: string,
  env: string,
  flags: CameraFlags,
  size: Size,
): Promise<WindowShot> {
  const scene = await loadScene(file);
  const content = { id: 1, scene, environmentMap: (await loadEnvironment(env, scene)).map! };
  const camera = chooseCamera(scene, flags, size.width / size.height);
  const viewAt = (stops: number): LiveView => {
    const document = { camera, settings: { ...DEFAULT_SETTINGS, exposureStops: stops }, meteredStops: stops };
    return { ...liveChoicesOf(document, scene.bounds), ...size, contentId: content.id, paused: false, pace: 'full' };
  };
  const live = await openLoop(bench, content, 'metering', NO_SINK);
  return { content, view: viewAt(live.meter(viewAt(0))) };
}

/** What the window traces, but with a noise target of its own. 0 samples every pixel alike. */
export function filmView({ view }: WindowShot, noiseTarget = 0): View {
  return tracerView({ ...view, look: { ...view.look, noiseTarget, denoise: false } });
}

export async function longRender(bench: Bench, shot: WindowShot, seconds: number): Promise<LongRender> {
  const [first, second] = LONG_SEEDS.map((seed) => ({ ...filmView(shot), seed }));
  const a = (await new TimedFilm(bench, first).traceFor(seconds / 2)).read();
  const b = (await new TimedFilm(bench, second).traceTo(a.samples)).read();
  const film = a.film.map((value, at) => (value + b.film[at]) / 2);
  return { film, halves: [a.film, b.film], samples: 2 * a.samples };
}
