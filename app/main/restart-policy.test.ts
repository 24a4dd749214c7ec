import { expect, test } from 'vitest';
import { RestartPolicy } from './restart-policy';

test('restarts back off, then stop, and old faults are forgotten', () => {
  let time = 0;
  const policy = new RestartPolicy(() => time);
  expect([1, 2, 3, 4].map(() => policy.faulted())).toEqual([0, 1000, 3000, null]);
  time = 61_000;
  expect(policy.faulted()).toBe(0);
});
