import { expect, test } from 'vitest';
import { SHORT_LAUNCH_MS } from '../launch-budget';
import { cameraAt, notingReader, setUp } from './testing/model-device';

/** The share of the next ten seconds for which the device is busy. */
function shareOf(world, run = () => world.run(10_000)) {
  const { time, busyMs } = world;
  run();
  return (world.busyMs - busyMs) / (world.time - time);
}

test('behind another window it takes a quarter of the time, in short launches and with a small pool', () => {
  const world = setUp({ sampleLimit: 1e6 });
  expect(shareOf(world)).toBeGreaterThan(0.99);
  expect(world.tracer.setLimits).not.toHaveBeenCalled();

  world.launches.length = 0;
  world.adjust({ pace: 'background' });
  expect(Math.abs(shareOf(world) - 0.25)).toBeLessThan(0.02);
  expect(new Set(world.launches.map(({ budgetMs }) => budgetMs))).toEqual(new Set([SHORT_LAUNCH_MS]));
  expect(world.statuses.at(-1)).toMatchObject({ activity: 'rendering', inBackground: true });

  world.adjust({ pace: 'full' });
  expect(shareOf(world)).toBeGreaterThan(0.99);
  expect(world.tracer.setLimits.mock.calls).toEqual([[{ smallPool: true }], [{ smallPool: false }]]);
  expect(new Set(world.frames.map(({ generation }) => generation)).size).toBe(1);
});

test('calls that wake the loop do not raise its share', () => {
  const world = setUp({ sampleLimit: 1e6, pace: 'background' });
  const wakeOften = () => Array.from({ length: 5000 }, () => world.run(1));
  expect(shareOf(world, wakeOften)).toBeLessThan(0.26);
});

test('the wheel over a window that is behind gets the whole device', () => {
  const world = setUp({ sampleLimit: 1e6, pace: 'background' });
  expect(shareOf(world, () => world.drag(200))).toBeGreaterThan(0.9);
});

test('a finished image gives its pool back behind another window, and says so', () => {
  const { run, adjust, tracer, statuses } = setUp();
  run();
  adjust({ pace: 'background' });
  run();
  expect(tracer.setLimits).toHaveBeenLastCalledWith({ smallPool: true });
  expect(statuses.at(-1)).toMatchObject({ activity: 'done', inBackground: true });
});

test('at rest it settles and checkpoints, and then launches nothing, even for an edit', () => {
  const { run, adjust, live, launches, file, frames, statuses } = setUp({ sampleLimit: 6 });
  run(2000);
  adjust({ pace: 'rest' });
  expect(live.step()).toBeNull();
  expect(file.paths).toBeGreaterThan(2 * 1200 * 600);
  expect(statuses.at(-1).activity).toBe('paused');

  launches.length = 0;
  adjust({ camera: cameraAt(1) });
  expect(live.step()).toBeNull();
  expect(launches).toEqual([]);
  adjust({ pace: 'full' });
  run();
  expect(frames.at(-1)).toMatchObject({ camera: cameraAt(1), samples: 6 });
});

test('a save ends a rest only until it has its film', () => {
  const world = setUp({ pace: 'rest' });
  const { reader, seen } = notingReader();
  world.live.whenSettled(reader);
  expect(shareOf(world, world.run)).toBeLessThan(0.3);
  expect(seen).toMatchObject([{ width: 1200, samples: 1 }]);
  expect(world.frames.at(-1).samples).toBe(1);
});

test('after a timeout every launch is shorter', () => {
  const { run, launches } = setUp({ longestLaunchMs: 4 });
  run();
  expect(new Set(launches.map(({ budgetMs }) => budgetMs))).toEqual(new Set([4]));
});
