import { expect, test } from 'vitest';
import { finerDivisor, ResolutionPolicy, REST_AFTER_MS, TARGET_FRAME_MS } from './resolution-policy';

/** A drag in which a full-resolution frame takes `fullMs(frame)`. Returns each frame's divisor. */
function drag(frames, fullMs) {
  let time = 0;
  const policy = new ResolutionPolicy(() => time);
  return Array.from({ length: frames }, (_, frame) => {
    const ms = fullMs(frame) / policy.divisor ** 2;
    time += Math.max(ms, 16);
    policy.frameTook(ms);
    return policy.divisor;
  });
}

const changesIn = (divisors) =>
  divisors.filter((divisor, index) => index > 0 && divisor !== divisors[index - 1]).length;

test('a fast device reaches full resolution, but not at once', () => {
  const divisors = drag(30, () => 5);
  expect(divisors[5]).toBeGreaterThan(1);
  expect(divisors.at(-1)).toBe(1);
});

test.each([100, 1000, 10_000])('a device that needs %i ms a frame settles near the target rate', (fullMs) => {
  const ms = fullMs / drag(60, () => fullMs).at(-1) ** 2;
  expect(ms).toBeLessThan(1.5 * TARGET_FRAME_MS);
  expect(ms).toBeGreaterThan(TARGET_FRAME_MS / 4);
});

test('noisy times do not make the resolution hunt, whatever their mean', () => {
  for (let meanMs = 10; meanMs < 5000; meanMs *= 1.1) {
    const divisors = drag(300, (frame) => meanMs * (1 + 0.25 * Math.sin(frame / 9)));
    // It may still find a finer step late, but it never goes there and back.
    expect(changesIn(divisors.slice(100)), `${meanMs} ms`).toBeLessThanOrEqual(1);
  }
});

test('one slow frame changes nothing, but two do, and so does a stall', () => {
  expect(drag(41, (frame) => (frame === 40 ? 80 : 10)).at(-1)).toBe(1);
  expect(drag(42, (frame) => (frame >= 40 ? 80 : 10)).at(-1)).toBe(2);
  expect(drag(41, (frame) => (frame === 40 ? 400 : 10)).at(-1)).toBe(4);
});

test('the view rests a while after the last move', () => {
  let time = 0;
  const policy = new ResolutionPolicy(() => time);
  expect(policy.msUntilRest()).toBe(0);
  policy.moved();
  time = 100;
  expect(policy.msUntilRest()).toBe(REST_AFTER_MS - 100);
  time = 1000;
  expect(policy.msUntilRest()).toBe(0);
});

test('refining takes few steps', () => {
  expect([24, 8, 3, 4, 2].map(finerDivisor)).toEqual([8, 3, 1, 2, 1]);
});
