import { expect, test, vi } from 'vitest';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import { LiveTracer } from './live-tracer';

const cameraAt = (x) => ({ position: [x, 0, 5], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 });

/** The loop over a model of a device, on a clock that only launches and waits advance. */
function setUp({ pathsPerMs = 1000, hasWatchdog = false, ...settings } = {}) {
  const world = { time: 0, pathsPerMs, frames: [], statuses: [], launches: [] };
  let film;
  const tracer = {
    device: { hasWatchdog },
    setView: (view) => (film = { view, pixels: view.width * view.height, paths: 0, settled: true }),
    launch({ budgetMs, sampleLimit }) {
      const paths = Math.max(0, Math.min(budgetMs * world.pathsPerMs, sampleLimit * film.pixels - film.paths));
      film.paths += paths;
      film.settled = film.paths >= sampleLimit * film.pixels;
      world.time += 0.1 + paths / world.pathsPerMs;
      world.launches.push({ budgetMs, view: film.view });
      const samplesStarted = film.paths / film.pixels;
      return { samples: Math.floor(samplesStarted), samplesStarted, settled: film.settled, done: film.settled };
    },
    readDisplay: () => expect(film.paths).toBeGreaterThanOrEqual(film.pixels),
    stats: () => ({}),
  };
  const sink = {
    sendFrame(header, fill) {
      fill();
      world.frames.push({ ...header, settled: film.settled });
    },
    sendStatus: (status) => world.statuses.push(status),
  };
  const live = new LiveTracer(tracer, sink, () => world.time);
  let view = { contentId: 1, camera: cameraAt(0), width: 1200, height: 600, bounces: 8 };
  const adjust = (change) => live.adjust((view = { ...view, ...change }));
  /** Steps for about this long, or else until the loop is idle. */
  const run = (ms = Infinity) => {
    const until = world.time + ms;
    for (let wait = 0; wait !== null && world.time < until;) {
      wait = live.step();
      world.time = Math.max(world.time, Math.min(world.time + (wait ?? 0), until));
    }
    if (ms < Infinity) world.time = Math.max(world.time, until);
  };
  const drag = (moves) => {
    for (let move = 1; move <= moves; move++) {
      adjust({ camera: cameraAt(move) });
      run(8);
    }
  };
  live.contentChanged(1);
  adjust({ exposureStops: 0, sampleLimit: 4, paused: false, ...settings });
  return Object.assign(world, { live, adjust, run, drag });
}

test('a view goes from a preview to the sample limit, in settled frames, and then does nothing', () => {
  const { run, live, frames, statuses, launches } = setUp();
  run();
  expect(frames.map(({ divisor, samples }) => [divisor, samples])).toEqual([
    [4, 1],
    [2, 1],
    [1, 1],
    [1, 2],
    [1, 3],
    [1, 4],
  ]);
  expect(frames.every((frame) => frame.settled)).toBe(true);
  expect(statuses.at(-1).activity).toBe('done');
  const count = launches.length;
  expect(live.step()).toBeNull();
  expect(launches).toHaveLength(count);
});

test('a long drag shows frames in order, with short launches, and ends sharp at the last camera', () => {
  const { run, drag, frames, launches } = setUp();
  run();
  frames.length = launches.length = 0;
  drag(200);
  expect(frames.length).toBeGreaterThan(30);
  expect(
    frames.every((frame, index) => frame.divisor > 1 && frame.generation > (frames[index - 1]?.generation ?? 0)),
  ).toBe(true);
  expect(new Set(launches.map((launch) => launch.budgetMs))).toEqual(new Set([SHORT_LAUNCH_MS]));
  run();
  expect(frames.at(-1)).toMatchObject({ camera: cameraAt(200), width: 1200, height: 600, samples: 4 });
  expect(launches.at(-1).budgetMs).toBe(LONG_LAUNCH_MS);
});

test('full-resolution work stops at the launch after an edit', () => {
  const { run, adjust, live, launches } = setUp();
  run(500);
  expect(launches.at(-1).view.width).toBe(1200);
  adjust({ camera: cameraAt(1) });
  live.step();
  expect(launches.at(-1).view.camera).toEqual(cameraAt(1));
});

test('a preview that stalls is dropped for a coarser one', () => {
  const world = setUp({ pathsPerMs: 1e6 });
  world.drag(100);
  expect(world.frames.at(-1).divisor).toBe(1);
  world.pathsPerMs = 100;
  world.frames.length = 0;
  world.drag(100);
  expect(world.frames.at(-1).divisor).toBeGreaterThanOrEqual(12);
});

test('a GPU with a watchdog gets only short launches', () => {
  const { run, launches } = setUp({ hasWatchdog: true });
  run();
  expect(new Set(launches.map((launch) => launch.budgetMs))).toEqual(new Set([SHORT_LAUNCH_MS]));
});

test('exposure shows the same film again with no launch', () => {
  const { run, adjust, frames, launches } = setUp();
  run();
  const [before, count] = [frames.at(-1), launches.length];
  adjust({ exposureStops: 2 });
  run();
  expect(frames.at(-1)).toEqual({ ...before, exposureStops: 2 });
  expect(launches).toHaveLength(count);
});

test('pause settles and idles, follows the camera with one sample, and resumes', () => {
  const { run, adjust, frames, statuses } = setUp({ sampleLimit: 6 });
  run(2000);
  adjust({ paused: true });
  run();
  expect(statuses.at(-1).activity).toBe('paused');
  expect(frames.at(-1).samples).toBe(2);

  adjust({ camera: cameraAt(1) });
  run();
  const moved = frames.at(-1);
  expect(moved).toMatchObject({ camera: cameraAt(1), divisor: 1, samples: 1 });
  adjust({ paused: false });
  run();
  expect(frames.at(-1)).toEqual({ ...moved, samples: 6 });
});

test('new content waits for the view that is meant for it', () => {
  const { run, live, adjust, frames } = setUp();
  run();
  frames.length = 0;
  live.contentChanged(2);
  adjust({ camera: cameraAt(1) });
  run();
  expect(frames).toEqual([]);
  adjust({ contentId: 2, camera: cameraAt(2) });
  run();
  expect(frames[0].camera).toEqual(cameraAt(2));
});

test('a reader waits for full resolution, and tracing then goes on', () => {
  const { run, live, frames } = setUp();
  const reader = vi.fn();
  live.whenSettled(reader);
  run();
  expect(reader.mock.calls).toMatchObject([[{ view: { width: 1200, height: 600 }, samples: 1 }]]);
  expect(frames.at(-1).samples).toBe(4);
});

test('neither a full-resolution drag nor a change of exposure floods the panels', () => {
  const { run, drag, adjust, statuses } = setUp({ pathsPerMs: 60_000 });
  drag(100);
  statuses.length = 0;
  drag(100);
  run();
  for (let exposureStops = 1; exposureStops < 20; exposureStops++) {
    adjust({ exposureStops });
    run();
  }
  expect(statuses.length).toBeLessThan(6);
  expect(statuses.at(-1).activity).toBe('done');
});

test('a fast device is read far less often than it finishes a sample', () => {
  const { run, frames } = setUp({ pathsPerMs: 1e6, sampleLimit: 10_000 });
  run();
  expect(frames.at(-1).samples).toBe(10_000);
  expect(frames.length).toBeLessThan(40);
});
