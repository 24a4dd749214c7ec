import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { FRAME_PORT_CHANNEL } from '../protocol/frames';
import type { WindowApi, WindowCall, WindowEvents, WindowRequest, WindowResult } from '../protocol/window-calls';

function caller<C extends WindowCall>(name: C) {
  return (request: WindowRequest<C>) => ipcRenderer.invoke(name, request) as Promise<WindowResult<C>>;
}

function subscriber<E extends keyof WindowEvents>(name: E) {
  return (listener: (event: WindowEvents[E]) => void) => {
    ipcRenderer.on(name, (_, event: WindowEvents[E]) => listener(event));
  };
}

/** A File that a script made has an empty path, which main refuses. */
const pathsOf = (files: File[]) => files.map((file) => webUtils.getPathForFile(file));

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
  chooseMaps: caller('chooseMaps'),
  beginStep: caller('beginStep'),
  edit: caller('edit'),
  select: caller('select'),
  pick: caller('pick'),
  probe: caller('probe'),
  swatch: caller('swatch'),
  environmentThumbnail: caller('environmentThumbnail'),
  chooseEnvironment: caller('chooseEnvironment'),
  keepLook: caller('keepLook'),
  restoreLook: caller('restoreLook'),
  exportPictures: caller('exportPictures'),
  showObjectMenu: caller('showObjectMenu'),
  changePreferences: caller('changePreferences'),
  setRegion: caller('setRegion'),
  openFiles: (files, mode, place) => caller('openPaths')({ paths: pathsOf(files), mode, place }),
  giveMapFiles: (files, target) => caller('giveMaps')({ paths: pathsOf(files), target }),
  onObjects: subscriber('objects'),
  onMaterials: subscriber('materials'),
  onEdits: subscriber('edits'),
  onSelection: subscriber('selection'),
  onPageCommand: subscriber('pageCommand'),
  onState: subscriber('state'),
  onScene: subscriber('scene'),
  onCameraPlaced: subscriber('cameraPlaced'),
};

contextBridge.exposeInMainWorld('tessera', api);

// A port cannot cross the context bridge, but a window message can carry it.
ipcRenderer.on(FRAME_PORT_CHANNEL, ({ ports }) => window.postMessage(FRAME_PORT_CHANNEL, location.origin, ports));
