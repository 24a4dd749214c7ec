import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { FakeEngine } from '../testing/fake-engine';
import { TimeoutFault } from './engine-child';
import { watchedForHangs } from './hang-watch';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const never = () => new Promise(() => {});
const wait = (seconds) => vi.advanceTimersByTimeAsync(1000 * seconds);

function setUp({ isIdle = false, cpuShare = 0 } = {}) {
  const ping = vi.fn(() => ({ isIdle }));
  const child = new FakeEngine({}, { ping, adjust() {}, show: never, save: never });
  const startedAt = Date.now();
  child.cpuSeconds = () => (cpuShare * (Date.now() - startedAt)) / 1000;
  const engine = watchedForHangs(child);
  return { engine, ping, call: (name) => void engine.call(name).catch(() => {}) };
}

test('an idle engine is left with no timer, until the next call', async () => {
  const { call, ping } = setUp({ isIdle: true });
  for (const pings of [1, 2]) {
    call('nextEvent');
    call('adjust');
    await wait(60);
    expect(ping).toHaveBeenCalledTimes(pings);
    expect(vi.getTimerCount()).toBe(0);
  }
});

test.each([
  ['while it traces', 'adjust', { isIdle: false }],
  ['while it builds', 'show', { isIdle: true }],
  ["though the driver's threads tick over", 'adjust', { cpuShare: 0.001 }],
])('an engine that falls silent %s is killed', async (_, name, options) => {
  const { engine, call, ping } = setUp(options);
  call(name);
  await wait(600);
  ping.mockImplementation(never);
  await wait(9);
  expect(engine.ended.aborted).toBe(false);
  await wait(3);
  expect(engine.ended.reason).toBeInstanceOf(TimeoutFault);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  ['uses the processor', 'show', { cpuShare: 0.02 }],
  ['writes to a disk', 'save', {}],
])('a silent engine that %s gets minutes, and no more', async (_, name, options) => {
  const { engine, call, ping } = setUp(options);
  ping.mockImplementation(never);
  call(name);
  await wait(290);
  expect(engine.ended.aborted).toBe(false);
  await wait(20);
  expect(engine.ended.aborted).toBe(true);
});
