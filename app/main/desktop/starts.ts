// Opens what Tessera was started with, the first time and each time after.
import type { BrowserWindow } from 'electron';
import { log } from '../diagnostics/log';
import { openOrNotice } from '../opening/opening';
import { until } from '../state/watch';
import type { Workspace } from '../workspace';
import type { Starts } from './one-instance';

function raise(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
}

async function openFirst(workspace: Workspace, paths: string[]): Promise<void> {
  const { loader, autosave } = workspace;
  if (paths.length > 0) await openOrNotice(workspace, paths);
  await loader.openIfEmpty();
  autosave.offerRecovery();
}

export async function openStarts(workspace: Workspace, { first, later }: Starts): Promise<void> {
  const { window, store } = workspace;
  /** Once a start's load has begun, the next start may replace it. Until then it may be asking about unsaved work. */
  const underWay = (opening: Promise<void>) => Promise.race([opening, until(store, ({ loading }) => loading !== null)]);

  let turn = underWay(openFirst(workspace, first));
  for await (const paths of later) {
    if (window.isDestroyed()) return;
    log(`Started again, with ${paths.join(', ') || 'no files'}`);
    raise(window);
    if (paths.length > 0) turn = turn.then(() => underWay(openOrNotice(workspace, paths)));
  }
}
