import type { AnyCommand } from '../../protocol/commands';
import { limitsChanger } from '../children/limits';
import { changeAndMeter } from '../children/metering';
import { carryOutEdit } from '../editing/edit-requests';
import { pickAt } from '../editing/edit-store';
import { giveMaps } from '../editing/map-giving';
import { select } from '../editing/selection';
import { exportPictures } from '../exporting/export-pictures';
import { LOCATIONS } from '../locations';
import { openAnything } from '../opening/opening';
import { environmentsOf } from '../state/environments';
import { dismissNotice, orNotice } from '../state/notices';
import { changeOverlays, editDocument } from '../state/store';
import type { Workspace } from '../workspace';
import { askForFiles, askWhereItIs } from './dialogs';
import type { WindowHandlers } from './ipc';
import { showObjectMenu } from './menu';

export function windowHandlers(
  workspace: Workspace,
  run: (command: AnyCommand) => Promise<void>,
): Omit<WindowHandlers, 'connect'> {
  const { window, store, supervisor, loader, editor, history, thumbnails } = workspace;
  /** A drop leaves the focus with the file manager, which would slow the new image down. */
  function dropped(work: () => Promise<void>): Promise<void> {
    window.focus();
    history.beginStep();
    return orNotice(store, 'Cannot use what was dropped', work);
  }
  return {
    run,
    openPaths: ({ paths, mode, place }) => dropped(() => openAnything(workspace, paths, mode, place)),
    giveMaps: ({ paths, target }) => dropped(() => giveMaps(workspace, paths, target)),
    async chooseMaps(target) {
      const paths = await askForFiles(window, target.role ? 'map' : 'maps');
      if (paths.length > 0) await orNotice(store, 'Cannot use the images', () => giveMaps(workspace, paths, target));
    },
    changeModel: ({ id, change }) => editor.changeModel(id, change),
    removeModel: (id) => editor.removeModel(id),
    findMissing: (request) => editor.findMissing(request, (missing) => askWhereItIs(window, request.pick, missing)),
    moveCamera({ epoch, camera }) {
      if (epoch === store.getState().cameraEpoch) editDocument(store, { camera });
    },
    resizeViewport: (viewport) => store.setState({ viewport, isViewportKnown: true }),
    changeSettings: (change) => changeAndMeter(store, supervisor, change),
    changeLimits: limitsChanger(store, supervisor, LOCATIONS.settings),
    changeOverlays: (change) => changeOverlays(store, change),
    dismissNotice: (id) => dismissNotice(store, id),
    beginStep: () => history.beginStep(),
    edit: (request) => orNotice(store, 'That did not work', () => carryOutEdit(workspace, request)),
    select: ({ paths, material }) => select(store, paths, material),
    pick: (place) => pickAt(workspace, place).catch(() => null),
    probe: (place) =>
      supervisor
        .ready()
        .then((engine) => engine.call('probe', place))
        .catch(() => null),
    swatch: (of) => thumbnails.swatch(of),
    environmentThumbnail: (id) => thumbnails.environment(id),
    async chooseEnvironment(path) {
      if (environmentsOf(store.getState()).some(({ id }) => id === path)) await loader.load({ lights: [path] });
    },
    keepLook: (id) => history.keepLook(id),
    restoreLook: (id) => orNotice(store, 'The look cannot be brought back', () => history.restoreLook(id)),
    exportPictures: (request) => orNotice(store, 'The export failed', () => exportPictures(workspace, request)),
    showObjectMenu: () => showObjectMenu((command) => void run(command)),
    changePreferences: (change) =>
      store.setState(({ preferences }) => ({ preferences: { ...preferences, ...change } })),
    setRegion: (region) => store.setState({ region }),
  };
}
