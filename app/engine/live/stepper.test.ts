import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Stepper } from './stepper';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('waking cuts a wait short, and an idle stepper leaves no timer', () => {
  const step = vi.fn().mockReturnValueOnce(0).mockReturnValueOnce(500).mockReturnValue(null);
  const stepper = new Stepper(step, vi.fn());
  stepper.wake();
  stepper.wake();
  vi.advanceTimersByTime(100);
  expect(step).toHaveBeenCalledTimes(2);
  stepper.wake();
  vi.advanceTimersByTime(1);
  expect(step).toHaveBeenCalledTimes(3);
  expect(vi.getTimerCount()).toBe(0);
});

test('a step that throws is reported, and ends the loop', () => {
  const onError = vi.fn();
  const error = new Error('the launch timed out');
  new Stepper(() => {
    throw error;
  }, onError).wake();
  vi.runAllTimers();
  expect(onError.mock.calls).toEqual([[error]]);
});
