import { expect, test } from 'vitest';
import { cameraAt, setUp, tracerError } from './testing/model-device';

const PIXELS = 1200 * 600;

test.each([1, 100, 1000])('checkpoints of %i ms come now and then, and take under 2% of the time', (writeMs) => {
  const world = Object.assign(setUp({ sampleLimit: 1e6, pathsPerMs: 10_000 }), { writeMs });
  world.run(5000);
  world.checkpoint.write.mockClear();
  world.run(300_000);
  const writes = world.checkpoint.write.mock.calls.length;
  expect(writes).toBeGreaterThan(3);
  expect((writes * writeMs) / 300_000).toBeLessThan(0.02);
});

test('a finished image is written once, and a drag not at all', () => {
  const { run, drag, adjust, checkpoint, file } = setUp({ pathsPerMs: 1e6 });
  drag(200);
  expect(checkpoint.write).not.toHaveBeenCalled();
  run();
  adjust({ exposureStops: 1 });
  run();
  expect(checkpoint.write).toHaveBeenCalledOnce();
  expect(file.paths).toBe(4 * PIXELS);
});

test('a new loop goes on from a pause, with no preview and frames at the usual pace', () => {
  const first = setUp({ sampleLimit: 6 });
  first.run(2000);
  first.adjust({ paused: true });
  first.run();

  const second = setUp({ sampleLimit: 6, file: first.file });
  expect(second.live.resume(second.view)).toBe(2);
  second.run();
  expect(second.frames.map(({ divisor, samples }) => [divisor, samples])).toEqual([2, 3, 4, 5, 6].map((n) => [1, n]));
});

test('the checkpoint of another view is left alone', () => {
  const first = setUp();
  first.run();
  const second = setUp({ file: first.file, camera: cameraAt(1) });
  expect(second.live.resume(second.view)).toBe(0);
  second.run();
  expect(second.frames[0]).toMatchObject({ divisor: 4, samples: 1 });
});

test('a write that fails is told of once, and tracing goes on; a sticky error is a fault', () => {
  const { run, adjust, checkpoint, warn, frames } = setUp({ sampleLimit: 20 });
  checkpoint.write.mockThrow(new Error('No space left.'));
  run();
  expect(checkpoint.write.mock.calls.length).toBeGreaterThan(1);
  expect(warn.mock.calls).toEqual([[expect.any(String), 'No space left.']]);
  expect(frames.at(-1).samples).toBe(20);

  checkpoint.write.mockThrow(tracerError('deviceFault'));
  adjust({ sampleLimit: 21 });
  expect(run).toThrow('deviceFault');
});

test('the image under the overlay comes back with all its samples, even in a new loop', () => {
  const world = setUp({ sampleLimit: 6 });
  world.run(2000);
  world.adjust({ output: 'traversalCost' });
  world.run();
  expect(world.launches.at(-1).view.output).toBe('traversalCost');
  expect(world.file.view.output).toBe('beauty');

  const next = setUp({ sampleLimit: 6, output: 'traversalCost', file: { ...world.file } });
  expect(next.live.resume(next.view)).toBe(2);
  next.run();
  expect(next.launches[0].view.output).toBe('traversalCost');

  for (const { adjust, run, frames } of [world, next]) {
    frames.length = 0;
    adjust({ output: 'beauty' });
    run();
    expect(frames[0]).toMatchObject({ divisor: 1, samples: 2 });
    expect(frames.at(-1).samples).toBe(6);
  }
});

test("the image's statistics come back with it from another view", () => {
  const { adjust, run, live } = setUp();
  run();
  const { count } = live.stats().launches;
  expect(count).toBeGreaterThan(0);
  for (const output of ['depth', 'beauty', 'normal', 'beauty']) {
    adjust({ output });
    run();
  }
  expect(live.stats().launches.count).toBe(count);
});

test('metering keeps the samples, and measures light under the overlay too', () => {
  const world = setUp({ sampleLimit: 6 });
  world.run(2000);
  world.frames.length = 0;
  world.live.meter(world.view);
  world.run();
  expect(world.frames[0]).toMatchObject({ divisor: 1, samples: 2 });

  world.launches.length = 0;
  world.live.meter({ ...world.view, output: 'traversalCost' });
  expect(new Set(world.launches.map(({ view }) => view.output))).toEqual(new Set(['beauty', 'basecolor']));
});
