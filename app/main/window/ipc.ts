// The one gateway between main and the page.
import { ipcMain, type WebContents } from 'electron';
import { z } from 'zod';
import {
  WINDOW_CALLS,
  type WindowCall,
  type WindowEvents,
  type WindowRequest,
  type WindowResult,
} from '../../protocol/window-calls';
import { PAGE_ORIGIN } from '../page-server';

export type WindowHandlers = {
  [C in WindowCall]: (request: WindowRequest<C>) => WindowResult<C> | Promise<WindowResult<C>>;
};

/** A handler sees only requests that come from `page`'s own top frame and that fit their schema. */
export function serveWindowCalls(page: WebContents, handlers: WindowHandlers): void {
  for (const name of Object.keys(WINDOW_CALLS) as WindowCall[]) {
    ipcMain.handle(name, ({ senderFrame }, raw: unknown) => {
      if (senderFrame !== page.mainFrame || senderFrame.origin !== PAGE_ORIGIN) {
        throw new Error(`Refused ${name}: it did not come from Tessera's window.`);
      }
      const { error, data } = WINDOW_CALLS[name].safeParse(raw);
      if (error) throw new Error(`Refused ${name}: ${z.prettifyError(error)}`);
      return handlers[name](data as never);
    });
  }
}

export function sendToWindow<E extends keyof WindowEvents>(page: WebContents, name: E, event: WindowEvents[E]): void {
  if (!page.isDestroyed() && !page.isCrashed()) page.send(name, event);
}
