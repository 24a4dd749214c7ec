// The live loop over a model of a device, on a clock that only its work and its waits advance.
import { expect, vi } from 'vitest';
import type { Camera } from '../../../document/camera';
import { DEFAULT_LOOK, type Look } from '../../../document/look';
import type { LiveView } from '../../../protocol/live-view';
import type { FrameHeader, RenderStatus } from '../../../protocol/frames';
import type { DisplayRequest, FilmState, LaunchRequest, NativeTracer, TracerErrorCode, View } from '../../addon';
import type { GuidedScene } from '../../denoise-guides';
import type { Denoise } from '../denoising';
import type { FrameSink } from '../frame-sender';
import { isSameLighting } from '../live-scene';
import { LiveTracer } from '../live-tracer';
import type { FilmReader, SettledFilm } from '../trace-loop';
import { isSameFilm } from '../tracer-view';

export const cameraAt = (x: number): Camera => ({
  position: [x, 0, 5],
  target: [0, 0, 0],
  up: [0, 1, 0],
  fovDegrees: 40,
});

export const tracerError = (code: TracerErrorCode, message: string = code): Error =>
  Object.assign(new Error(message), { code });

/** A reader that notes each film that it is given. */
export function notingReader(): { reader: FilmReader; seen: object[] } {
  const seen: object[] = [];
  function* read({ pass: { view, progress } }: SettledFilm) {
    seen.push({ width: view.width, height: view.height, samples: progress.samples });
    yield;
  }
  return { reader: { kind: 'save', read, refuse: vi.fn() }, seen };
}

export const VIEW: LiveView = {
  ...{ contentId: 1, camera: cameraAt(0), width: 1200, height: 600, bounces: 8, output: 'beauty' },
  ...{ exposureStops: 0, sampleLimit: 4, paused: false, pace: 'full', sampleCounts: false },
  ...{ look: { ...DEFAULT_LOOK, denoise: false }, bounds: { min: [0, 0, 0], max: [1, 1, 1] } },
};

interface Options extends Partial<LiveView> {
  pathsPerMs?: number;
  kind?: 'cpu' | 'cuda';
  /** The samples at which a film meets its noise target. */
  convergesAt?: number;
  denoise?: Denoise | null;
  scene?: GuidedScene;
  hasWatchdog?: boolean;
  longestLaunchMs?: number;
  /** The checkpoint, which a second loop can be given. */
  file?: { view?: View; look?: Look; paths: number };
}

export function setUp(options: Options = {}) {
  const {
    pathsPerMs = 1000,
    kind = 'cuda',
    convergesAt = Infinity,
    denoise = null,
    scene = { meshes: [], instances: [] },
    hasWatchdog = false,
    longestLaunchMs = Infinity,
    file = { paths: 0 },
    ...settings
  } = options;
  const world = {
    ...{ time: 0, busyMs: 0, pathsPerMs, writeMs: 10, file, view: VIEW },
    frames: [] as (FrameHeader & { settled: boolean; isDuringLaunch: boolean })[],
    statuses: [] as RenderStatus[],
    launches: [] as { budgetMs: number; sampleLimit: number; view: View }[],
  };
  const spend = (ms: number) => {
    world.time += ms;
    world.busyMs += ms;
  };
  let film: { view: View; pixels: number; paths: number; settled: boolean; launches: number; isRestored?: boolean };
  /** Of the last picture that was read or started. */
  let picture = { settled: true, isStarted: false };
  let isDuringLaunch = false;
  const tracer = {
    device: { kind, hasWatchdog },
    setLimits: vi.fn(),
    setView: vi.fn(
      (view: View) => (film = { view, pixels: view.width * view.height, paths: 0, settled: true, launches: 0 }),
    ),
    launch({ budgetMs, sampleLimit: asked }: LaunchRequest, meanwhile?: () => void) {
      isDuringLaunch = true;
      meanwhile?.();
      isDuringLaunch = false;
      const sampleLimit = Math.min(asked, convergesAt);
      film.launches++;
      const paths = Math.max(0, Math.min(budgetMs * world.pathsPerMs, sampleLimit * film.pixels - film.paths));
      film.paths += paths;
      film.settled = film.paths >= sampleLimit * film.pixels;
      spend(0.1 + paths / world.pathsPerMs);
      world.launches.push({ budgetMs, sampleLimit, view: film.view });
      const samplesStarted = film.paths / film.pixels;
      const { settled } = film;
      return {
        samples: Math.floor(samplesStarted),
        samplesStarted,
        settled,
        done: settled,
        converged: samplesStarted >= convergesAt,
      };
    },
    startDisplay(request: DisplayRequest) {
      tracer.readDisplay(request);
      picture.isStarted = true;
    },
    finishDisplay() {
      expect(picture.isStarted).toBe(true);
      picture.isStarted = false;
    },
    readDisplay({ filtered }: DisplayRequest) {
      expect(picture.isStarted).toBe(false);
      picture = { settled: film.settled, isStarted: false };
      expect(film.paths).toBeGreaterThanOrEqual(film.pixels);
      expect(film.view.output).not.toMatch(/Guide/);
      if (!filtered) return;
      expect(film).toMatchObject({ settled: true, view: { previewFilter: true } });
      expect(film.isRestored).toBeFalsy();
      if (kind === 'cpu') spend(5 + 3e-4 * film.pixels);
    },
    develop(_: DisplayRequest, linear: Float32Array) {
      expect([film.view.output, 4 * film.pixels]).toEqual(['beauty', linear.length]);
      picture.settled = film.settled;
    },
    readFilm: (pixels: Float32Array) => pixels.fill(1),
    filmState() {
      expect(film.settled).toBe(true);
      return { startedItems: film.paths };
    },
    readSums() {},
    writeSums() {},
    restoreFilm: ({ startedItems }: FilmState) => Object.assign(film, { paths: startedItems, isRestored: true }),
    stats: () => ({ launches: { count: film?.launches, recent: [] }, kernels: [] }),
  };
  let { look } = VIEW;
  /** Called for each change of the tracer's light. */
  const relit = vi.fn();
  const light = (next: Look) => {
    if (!isSameLighting(look, next)) relit(next);
    look = next;
  };
  const checkpoint = {
    write: vi.fn((view: View) => {
      spend(world.writeMs);
      expect(film.view).toEqual(view);
      if (film.settled) Object.assign(file, { view, paths: film.paths, look });
    }),
    restore(view: View) {
      if (!isSameFilm(view, file.view ?? null) || !isSameLighting(look, file.look!))
        throw new Error('It is the checkpoint of another render.');
      Object.assign(film, { paths: file.paths, isRestored: true });
      return { startedItems: file.paths, unitsPerRadiance: 1 };
    },
  };
  const sink: FrameSink = {
    sendFrame(header, fill) {
      fill(new Uint8Array());
      world.frames.push({ ...header, settled: picture.settled, isDuringLaunch });
    },
    sendStatus: (status) => world.statuses.push(status),
  };
  const warn = vi.fn();
  const now = () => world.time;
  const live = new LiveTracer({
    tracer: tracer as unknown as NativeTracer,
    sink,
    checkpoint,
    light,
    scene: () => scene,
    denoise,
    longestLaunchMs,
    warn,
    now,
  });
  const adjust = (change: Partial<LiveView>) => live.adjust((world.view = { ...world.view, ...change }));
  const restyle = (change: Partial<Look>) => adjust({ look: { ...world.view.look, ...change } });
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
  return Object.assign(world, { live, tracer, checkpoint, warn, relit, adjust, restyle, run, drag });
}
