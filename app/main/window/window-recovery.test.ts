import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { createMainStore } from '../state/store';
import { reloadOnCrash } from './window-recovery';

vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const windowOf = (webContents) =>
  Object.assign(new EventEmitter(), { webContents, isDestroyed: () => false, close: vi.fn() });

test('a page is reloaded twice, and from the third crash in a minute only if the user says so', async () => {
  const webContents = Object.assign(new EventEmitter(), { reload: vi.fn() });
  const window = windowOf(webContents);
  const ask = vi.fn().mockResolvedValueOnce(true).mockResolvedValue(false);
  reloadOnCrash(window, createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' }), ask);
  const counts = [];
  for (let crash = 0; crash < 4; crash++) {
    webContents.emit('render-process-gone', {}, { reason: 'crashed' });
    await new Promise(setImmediate);
    counts.push([webContents.reload, ask, window.close].map(({ mock }) => mock.calls.length).join());
  }
  expect(counts).toEqual(['1,0,0', '2,0,0', '3,1,0', '3,2,1']);
});

test('a page that ends while the window closes, as at a logout, is not reloaded', async () => {
  const webContents = Object.assign(new EventEmitter(), { reload: vi.fn() });
  const window = windowOf(webContents);
  reloadOnCrash(window, createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' }), vi.fn());
  for (const defaultPrevented of [true, false]) {
    window.emit('close', { defaultPrevented });
    webContents.emit('render-process-gone', {}, { reason: 'killed' });
    await new Promise(setImmediate);
    expect(webContents.reload).toHaveBeenCalledOnce();
  }
});
