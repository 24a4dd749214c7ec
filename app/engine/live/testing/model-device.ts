// The live loop over a model of a device, on a clock that only its work and its waits advance.
import { isDeepStrictEqual } from 'node:util';
import { expect, vi } from 'vitest';
import type { Camera } from '../../../document/camera';
import type { LiveView } from '../../../protocol/child-calls';
import type { FrameHeader, RenderStatus } from '../../../protocol/frames';
import type { LaunchRequest, NativeTracer, TracerErrorCode, View } from '../../addon';
import type { FrameSink } from '../frame-sender';
import { LiveTracer } from '../live-tracer';

export const cameraAt = (x: number): Camera => ({
  position: [x, 0, 5],
  target: [0, 0, 0],
  up: [0, 1, 0],
  fovDegrees: 40,
});

export const tracerError = (code: TracerErrorCode, message: string = code): Error =>
  Object.assign(new Error(message), { code });

const VIEW: LiveView = {
  ...{ contentId: 1, camera: cameraAt(0), width: 1200, height: 600, bounces: 8, output: 'beauty' },
  ...{ exposureStops: 0, sampleLimit: 4, paused: false, pace: 'full' },
};

interface Options extends Partial<LiveView> {
  pathsPerMs?: number;
  hasWatchdog?: boolean;
  longestLaunchMs?: number;
  /** The checkpoint, which a second loop can be given. */
  file?: { view?: View; paths: number };
}

export function setUp(options: Options = {}) {
  const {
    pathsPerMs = 1000,
    hasWatchdog = false,
    longestLaunchMs = Infinity,
    file = { paths: 0 },
    ...settings
  } = options;
  const world = {
    ...{ time: 0, busyMs: 0, pathsPerMs, writeMs: 10, file, view: VIEW },
    frames: [] as (FrameHeader & { settled: boolean })[],
    statuses: [] as RenderStatus[],
    launches: [] as { budgetMs: number; view: View }[],
  };
  const spend = (ms: number) => {
    world.time += ms;
    world.busyMs += ms;
  };
  let film: { view: View; pixels: number; paths: number; settled: boolean };
  const tracer = {
    device: { hasWatchdog },
    setLimits: vi.fn(),
    setView: vi.fn((view: View) => (film = { view, pixels: view.width * view.height, paths: 0, settled: true })),
    launch({ budgetMs, sampleLimit }: LaunchRequest) {
      const paths = Math.max(0, Math.min(budgetMs * world.pathsPerMs, sampleLimit * film.pixels - film.paths));
      film.paths += paths;
      film.settled = film.paths >= sampleLimit * film.pixels;
      spend(0.1 + paths / world.pathsPerMs);
      world.launches.push({ budgetMs, view: film.view });
      const samplesStarted = film.paths / film.pixels;
      return { samples: Math.floor(samplesStarted), samplesStarted, settled: film.settled, done: film.settled };
    },
    readDisplay: () => expect(film.paths).toBeGreaterThanOrEqual(film.pixels),
    readFilm: (pixels: Float32Array) => pixels.fill(1),
    stats: () => ({}),
  };
  const checkpoint = {
    write: vi.fn((view: View) => {
      spend(world.writeMs);
      if (film.settled) Object.assign(file, { view, paths: film.paths });
    }),
    restore(view: View) {
      if (!isDeepStrictEqual(view, file.view)) throw new Error('It is the checkpoint of another render.');
      film.paths = file.paths;
      return { startedItems: file.paths, unitsPerRadiance: 1 };
    },
  };
  const sink: FrameSink = {
    sendFrame(header, fill) {
      fill(new Uint8Array());
      world.frames.push({ ...header, settled: film.settled });
    },
    sendStatus: (status) => world.statuses.push(status),
  };
  const warn = vi.fn();
  const now = () => world.time;
  const live = new LiveTracer({
    tracer: tracer as unknown as NativeTracer,
    sink,
    checkpoint,
    longestLaunchMs,
    warn,
    now,
  });
  const adjust = (change: Partial<LiveView>) => live.adjust((world.view = { ...world.view, ...change }));
  /** Steps for about this long, or else until the loop is idle. */
  const run = (ms = Infinity) => {
    const until = world.time + ms;
    for (let wait: number | null = 0; wait !== null && world.time < until;) {
      wait = live.step();
      world.time = Math.max(world.time, Math.min(world.time + (wait ?? 0), until));
    }
    if (ms < Infinity) world.time = Math.max(world.time, until);
  };
  const drag = (moves: number) => {
    for (let move = 1; move <= moves; move++) {
      adjust({ camera: cameraAt(move) });
      run(8);
    }
  };
  live.contentChanged(1);
  adjust(settings);
  return Object.assign(world, { live, tracer, checkpoint, warn, adjust, run, drag });
}
