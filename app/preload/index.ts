import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { FRAME_PORT_CHANNEL } from '../protocol/frames';
import type { WindowApi, WindowCall, WindowEvents, WindowRequest } from '../protocol/window-calls';

function caller<C extends WindowCall>(name: C) {
  return async (request: WindowRequest<C>) => {
    await ipcRenderer.invoke(name, request);
  };
}

function subscriber<E extends keyof WindowEvents>(name: E) {
  return (listener: (event: WindowEvents[E]) => void) => {
    ipcRenderer.on(name, (_, event: WindowEvents[E]) => listener(event));
  };
}

const api: WindowApi = {
  connect: caller('connect'),
  run: caller('run'),
  moveCamera: caller('moveCamera'),
  resizeViewport: caller('resizeViewport'),
  changeSettings: caller('changeSettings'),
  changeLimits: caller('changeLimits'),
  changeOverlays: caller('changeOverlays'),
  changeModel: caller('changeModel'),
  removeModel: caller('removeModel'),
  findMissing: caller('findMissing'),
  dismissNotice: caller('dismissNotice'),
  // A File that a script made has an empty path, which main refuses.
  openFiles: (files, mode) => caller('openPaths')({ paths: files.map((file) => webUtils.getPathForFile(file)), mode }),
  onState: subscriber('state'),
  onScene: subscriber('scene'),
  onCameraPlaced: subscriber('cameraPlaced'),
};

contextBridge.exposeInMainWorld('tessera', api);

// A port cannot cross the context bridge, but a window message can carry it.
ipcRenderer.on(FRAME_PORT_CHANNEL, ({ ports }) => window.postMessage(FRAME_PORT_CHANNEL, location.origin, ports));
