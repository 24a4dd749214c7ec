import { expect, test } from 'vitest';
import { nextShownSample } from './frame-pacing';

test('the first sample is shown, and so is each one of a slow device', () => {
  expect(nextShownSample({ samples: 0, tracedMs: 0, readMs: 0 })).toBe(1);
  expect(nextShownSample({ samples: 3, tracedMs: 6000, readMs: 5 })).toBe(4);
});

test('frames grow rarer as the image converges, down to one a second', () => {
  const samplesUntilNext = (samples) => nextShownSample({ samples, tracedMs: samples, readMs: 0 }) - samples;
  expect([10, 1000, 100_000].map(samplesUntilNext)).toEqual([33, 250, 1000]);
});

test('a costly read makes frames rarer', () => {
  expect(nextShownSample({ samples: 400, tracedMs: 400, readMs: 15 })).toBe(700);
});

test('a costly read does not hold the first, noisiest frames on screen', () => {
  // A fast GPU at 4K: 20 ms a sample, and 16 ms to read and send a frame.
  const next = (samples) => nextShownSample({ samples, tracedMs: 20 * samples, readMs: 16 });
  expect([1, 2, 4, 8, 16, 32].map(next)).toEqual([2, 4, 8, 16, 32, 48]);
});
