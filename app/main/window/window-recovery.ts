import { setTimeout as delay } from 'node:timers/promises';
import type { BrowserWindow } from 'electron';
import { RestartPolicy } from '../children/restart-policy';
import { notify } from '../state/notices';
import type { MainStore } from '../state/store';

/** Reloads a page whose process has gone. Main holds the state, so the new page shows the same. */
export function reloadOnCrash(window: BrowserWindow, store: MainStore, askToReload: () => Promise<boolean>): void {
  const policy = new RestartPolicy(() => performance.now());
  let closing: { defaultPrevented: boolean } | undefined;
  window.on('close', (event) => (closing = event));
  const isGone = (): boolean => window.isDestroyed() || closing?.defaultPrevented === false;

  async function recover(reason: string): Promise<void> {
    const delayMs = policy.faulted();
    // Even with no delay, Chromium must finish with the old process first.
    await delay(delayMs ?? 0);
    const shouldReload = !isGone() && (delayMs !== null || (await askToReload()));
    if (isGone()) return;
    if (!shouldReload) return window.close();
    notify(store, 'warning', 'The window was reloaded', `Its process ended (${reason}). Nothing was lost.`);
    window.webContents.reload();
  }

  window.webContents.on('render-process-gone', (_, { reason }) => void recover(reason));
}
