import { afterEach, expect, test, vi } from 'vitest';
import { limitsChanged, usePendingLimits } from './limit-changes';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a drag sends only where it rests, one change at a time, and shows the latest until it is answered', async () => {
  vi.useFakeTimers();
  let answer;
  const changeLimits = vi.fn(() => new Promise((resolve) => (answer = resolve)));
  vi.stubGlobal('window', { tessera: { changeLimits } });
  const drag = async (...budgets) => {
    for (const budgetBytes of budgets) {
      limitsChanged({ budgetBytes });
      await vi.advanceTimersByTimeAsync(50);
    }
    await vi.runAllTimersAsync();
  };

  await drag(9, 8, 7, 6, 5);
  await drag(4);
  await drag(3, 2);
  expect(changeLimits.mock.calls).toEqual([[{ budgetBytes: 5 }]]);

  answer();
  await vi.runAllTimersAsync();
  expect(changeLimits.mock.calls).toEqual([[{ budgetBytes: 5 }], [{ budgetBytes: 2 }]]);
  expect(usePendingLimits.getState()).toEqual({ budgetBytes: 2 });

  answer();
  await vi.runAllTimersAsync();
  expect(changeLimits).toHaveBeenCalledTimes(2);
  expect(usePendingLimits.getState()).toEqual({});
});
