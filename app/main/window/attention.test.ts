import { EventEmitter } from 'node:events';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createMainStore, liveViewOf } from '../state/store';
import { followAttention } from './attention';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function setUp() {
  const is = { focused: true, minimized: false };
  const window = Object.assign(new EventEmitter(), {
    webContents: new EventEmitter(),
    isDestroyed: () => false,
    isVisible: () => true,
    isFocused: () => is.focused,
    isMinimized: () => is.minimized,
  });
  const dialogs = new EventEmitter();
  const store = createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' });
  followAttention(window, dialogs, store);
  const happen = (event, change) => window.emit(event, Object.assign(is, change));
  const paceAfter = (ms) => vi.advanceTimersByTime(ms) && liveViewOf(store.getState()).pace;
  return { is, window, dialogs, happen, paceAfter };
}

test('a glance elsewhere changes nothing, staying there slows the tracer, and minimising rests it at once', () => {
  const { happen, paceAfter } = setUp();
  happen('blur', { focused: false });
  expect(paceAfter(300)).toBe('full');
  happen('focus', { focused: true });
  expect(paceAfter(5000)).toBe('full');
  happen('blur', { focused: false });
  expect(paceAfter(500)).toBe('background');
  happen('minimize', { minimized: true });
  expect(paceAfter(0)).toBe('rest');
  happen('restore', { minimized: false });
  expect(paceAfter(0)).toBe('background');
  expect(vi.getTimerCount()).toBe(0);
});

test('a dialog of ours counts as the front, but not for ever', () => {
  const { dialogs, happen, paceAfter } = setUp();
  dialogs.emit('change', true);
  happen('blur', { focused: false });
  expect(paceAfter(20_000)).toBe('full');
  expect(paceAfter(10_000)).toBe('background');
});

test('a window that never had the focus is behind', () => {
  const { is, window, paceAfter } = setUp();
  is.focused = false;
  window.webContents.emit('did-finish-load');
  expect(paceAfter(500)).toBe('background');
});
