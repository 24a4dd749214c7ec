// From a parsed cloud to its first image, and round it, as the window traces them.
import { DEFAULT_SETTINGS } from '../../../document/document';
import { DEFAULT_POINT_STYLE } from '../../../document/points';
import type { Environment, Scene } from '../../../document/scene';
import type { DeviceInfo, MemoryStats, TracerStats } from '../../../document/stats';
import type { View } from '../../../engine/addon';
import { SHORT_LAUNCH_MS } from '../../../engine/launch-budget';
import { tracerView } from '../../../engine/live/tracer-view';
import { SceneSync } from '../../../engine/scene-sync';
import { liveChoicesOf } from '../../../protocol/live-view';
import type { Size } from '../../flag-values';
import { openDevice } from '../../open-device';
import { residenceOf, secondsFor } from '../rig';
import { orbitCamera } from './generated-clouds';

export interface Showing {
  points: number;
  /** Null is the default. */
  budgetBytes: number | null;
  /** From the end of parsing to a full frame in host memory. */
  firstImageSeconds: number;
  /** Of the points and their tree, in either memory. */
  bytesPerPoint: number;
  hostShare: number;
  peakDeviceBytes: number;
  /** What the ledger holds on the device besides the cloud. */
  otherBytes: number;
  leastBytes: number;
  /** Of those that built the cloud. */
  longestBuildKernelMs: number;
  /** Full frames of one sample, through the preview filter, with the precompiled kernels. */
  orbitFramesPerSecond: number;
  resizeMs: number;
  kernels: TracerStats['kernels'];
}

export interface ShowingSettings extends Size {
  device: DeviceInfo['kind'];
  seconds: number;
  budgetBytes?: number;
}

const ORBIT_STEP_RADIANS = 0.02;
const SUN_AND_SKY: Environment = {
  map: null,
  color: [1, 1, 1],
  sky: { elevationDegrees: 40, azimuthDegrees: 30, haze: 1 },
};

function viewOf(scene: Scene, { width, height }: Size, frame: number): View {
  const document = { camera: orbitCamera(frame * ORBIT_STEP_RADIANS), settings: DEFAULT_SETTINGS, meteredStops: 0 };
  const choices = liveChoicesOf(document, scene.bounds);
  return tracerView({ ...choices, width, height, contentId: 1, paused: false, pace: 'full' });
}

function cloudBytesIn(memory: MemoryStats): { all: number; host: number } {
  const parts = [residenceOf(memory, 'geometry'), residenceOf(memory, 'accelerationStructure')];
  const host = parts[0].hostBytes + parts[1].hostBytes;
  return { all: host + parts[0].deviceBytes + parts[1].deviceBytes, host };
}

export async function measureShowing(scene: Scene, settings: ShowingSettings, signal: AbortSignal): Promise<Showing> {
  const { device, budgetBytes, width, height, seconds } = settings;
  const tracer = openDevice({ device, budgetBytes });
  try {
    const sync = new SceneSync(tracer);
    const pixels = new Uint8Array(4 * width * height);
    let frames = 0;
    const drawFrame = (): void => {
      tracer.setView(viewOf(scene, settings, frames++));
      while (!tracer.launch({ budgetMs: SHORT_LAUNCH_MS, sampleLimit: 1 }).done);
      tracer.readDisplay({ exposureStops: 0, filtered: true }, pixels);
    };
    // The window is open, and shows its sky, before a file is dropped on it.
    await sync.show(null, SUN_AND_SKY);
    drawFrame();
    const before = cloudBytesIn(tracer.stats().memory);
    const showSeconds = await secondsFor(() => sync.show(scene, SUN_AND_SKY, { signal }));
    const buildSpans = tracer.timeline();
    const firstImageSeconds = showSeconds + (await secondsFor(drawFrame));

    const firstFrame = frames;
    const start = performance.now();
    do drawFrame();
    while (performance.now() - start < 1000 * seconds);
    const orbitFramesPerSecond = (1000 * (frames - firstFrame)) / (performance.now() - start);
    const { memory, kernels } = tracer.stats();
    const pointStyle = { ...DEFAULT_POINT_STYLE, size: 1.5 };
    const resizeMs = 1000 * (await secondsFor(() => sync.change({ ...scene, pointStyle }, SUN_AND_SKY)));
    const { all, host } = cloudBytesIn(memory);
    const { points } = scene.counts;
    return {
      ...{ points, budgetBytes: budgetBytes ?? null, firstImageSeconds },
      ...{ bytesPerPoint: (all - before.all) / points, hostShare: host / all, peakDeviceBytes: memory.peakDeviceBytes },
      otherBytes: memory.deviceBytes - (all - before.all - host),
      leastBytes: memory.leastBytes,
      longestBuildKernelMs: buildSpans.reduce((most, { ms }) => Math.max(most, ms), 0),
      ...{ orbitFramesPerSecond, resizeMs, kernels },
    };
  } finally {
    tracer.close();
  }
}
