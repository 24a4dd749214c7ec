import type { EventEmitter } from 'node:events';
import type { BrowserWindow } from 'electron';
import type { MainStore } from '../state/store';

/** Resizing the pool moves memory, so a glance at another window should not. */
const GRACE_MS = 500;
/** A dialog of ours takes the focus too, but from then on nothing tells us whether the user is still in it. */
const DIALOG_GRACE_MS = 30_000;

/** Keeps the store's `attention` in step with the window. `dialogs` says when one of its dialogs opens and closes. */
export function followAttention(
  window: BrowserWindow,
  dialogs: EventEmitter<{ change: [isOpen: boolean] }>,
  store: MainStore,
): void {
  let isDialogOpen = false;
  let timer: NodeJS.Timeout | undefined;

  function update(): void {
    clearTimeout(timer);
    if (window.isDestroyed()) return;
    if (window.isMinimized() || !window.isVisible()) return store.setState({ attention: 'hidden' });
    if (window.isFocused()) return store.setState({ attention: 'front' });
    const toBehind = () => store.setState({ attention: 'behind' });
    if (store.getState().attention !== 'front') return toBehind();
    timer = setTimeout(toBehind, isDialogOpen ? DIALOG_GRACE_MS : GRACE_MS);
  }

  for (const event of ['focus', 'blur', 'minimize', 'restore', 'show', 'hide']) window.on(event as 'focus', update);
  dialogs.on('change', (isOpen) => {
    isDialogOpen = isOpen;
    update();
  });
  // A window that opens behind another gets no event.
  window.webContents.once('did-finish-load', update);
}
