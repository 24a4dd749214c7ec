import { expect, test } from 'vitest';
import { RestartPolicy } from './restart-policy';

test('restarts back off and stop at the third fault, and old faults are forgotten', () => {
  let time = 0;
  const policy = new RestartPolicy(() => time);
  expect([1, 2, 3, 4].map(() => policy.faulted())).toEqual([0, 1000, null, null]);
  time = 61_000;
  expect(policy.faulted()).toBe(0);
});

test('only timeouts shorten launches, down to a floor', () => {
  const policy = new RestartPolicy(() => 0);
  const after = (isTimeout) => {
    policy.faulted({ isTimeout });
    return policy.longestLaunchMs();
  };
  expect([false, true, false, true, true, true].map(after)).toEqual([null, 4, 4, 2, 1, 1]);
});
