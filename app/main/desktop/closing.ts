import { app } from 'electron';
import { hasUnsavedWork } from '../state/store';
import type { Workspace } from '../workspace';

/** Lets the window close only once its work is saved or let go, and then stops all that runs for it. */
export function guardClosing({ window, store, projects, autosave, reloading, supervisor, loader }: Workspace): void {
  let mayClose = false;
  let isAsking = false;

  async function ask(): Promise<void> {
    isAsking = true;
    // At a logout, nobody may be left to answer.
    autosave.write();
    mayClose = await projects.mayDropWork();
    isAsking = false;
    if (mayClose) window.close();
  }

  window.on('close', (event) => {
    if (!mayClose && hasUnsavedWork(store.getState())) {
      event.preventDefault();
      if (!isAsking) void ask();
      return;
    }
    // A start from here on gets a window of its own.
    app.releaseSingleInstanceLock();
    autosave.end();
    reloading.stop();
    supervisor.quit();
    loader.close();
  });
}
