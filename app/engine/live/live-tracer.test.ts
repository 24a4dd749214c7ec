import { expect, test, vi } from 'vitest';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import { cameraAt, notingReader, setUp, tracerError } from './testing/model-device';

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

test.each([
  ['cuda', [true, true, true, true, true, false]],
  ['cpu', [false, false, false, false, false, false]],
])('on %s, a frame goes out during the next launch only if that follows at once on a GPU', (kind, wanted) => {
  const { run, frames } = setUp({ kind });
  run();
  expect(frames.map(({ isDuringLaunch }) => isDuringLaunch)).toEqual(wanted);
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
  const { reader, seen } = notingReader();
  live.whenSettled(reader);
  run();
  expect(seen).toEqual([{ width: 1200, height: 600, samples: 1 }]);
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

test('previews keep room for the whole viewport', () => {
  const { run, tracer } = setUp();
  run();
  expect(tracer.setView.mock.calls.map(([view]) => [view.width, view.roomForPixels])).toEqual(
    [300, 600, 1200].map((width) => [width, 1200 * 600]),
  );
});

test('new limits keep a finished image, and bring fresh statistics', () => {
  const { run, live, statuses, launches } = setUp();
  run();
  statuses.length = launches.length = 0;
  live.setLimits({ budgetBytes: 1e6 });
  run();
  expect(statuses).toMatchObject([{ activity: 'done', samplesStarted: 4, film: { width: 1200, height: 600 } }]);
  expect(launches).toEqual([]);
});

test('a view that does not fit is told of once, fails a save, and is tried again with new limits', () => {
  const { run, drag, adjust, live, tracer, warn, frames, statuses } = setUp();
  run();
  const setView = tracer.setView.getMockImplementation();
  tracer.setView.mockThrow(tracerError('overBudget', 'It needs 900 MB.'));
  adjust({ width: 2400 });
  drag(5);
  const refuse = vi.fn();
  live.whenSettled({ refuse });
  run();
  expect(warn.mock.calls).toEqual([['The image does not fit in memory', 'It needs 900 MB.']]);
  expect(refuse).toHaveBeenCalledOnce();
  expect(statuses.at(-1).activity).toBe('paused');

  tracer.setView.mockImplementation(setView);
  live.setLimits({ budgetBytes: null });
  run();
  expect(frames.at(-1)).toMatchObject({ width: 2400, samples: 4 });
});

test('a drag of the light shows previews, with one update of the tracer for each', () => {
  const { run, restyle, relit, frames, checkpoint } = setUp({ pathsPerMs: 300 });
  run();
  frames.length = 0;
  checkpoint.write.mockClear();
  for (let degrees = 1; degrees <= 200; degrees++) {
    restyle({ environmentRotationDegrees: degrees });
    run(8);
  }
  expect(frames.length).toBeGreaterThan(30);
  expect(frames.every(({ divisor }) => divisor > 1)).toBe(true);
  expect(relit.mock.calls.length).toBeLessThanOrEqual(frames.length + 1);
  expect(checkpoint.write).not.toHaveBeenCalled();
  run();
  expect(relit.mock.lastCall[0].environmentRotationDegrees).toBe(200);
  expect(frames.at(-1)).toMatchObject({ divisor: 1, samples: 4 });
});

test.each([{ spin: { x: 0, z: 0, degrees: 3 } }, { cameraMotion: [cameraAt(0), cameraAt(1)] }])(
  'blur starts the image again: %#',
  (change) => {
    const { run, adjust, frames } = setUp();
    run();
    const { generation } = frames.at(-1);
    adjust(change);
    run();
    expect(frames.at(-1).generation).toBeGreaterThan(generation);
  },
);
