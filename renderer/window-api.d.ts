import type { WindowApi } from '../app/protocol/window-calls';

declare global {
  interface Window {
    readonly tessera: WindowApi;
  }
}
