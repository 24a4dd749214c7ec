import { axisView, initialCamera, type AXIS_VIEWS } from '../document/framing';
import { otherProjection } from '../document/lens';
import { isPageCommand, type AnyCommand, type Command } from '../protocol/commands';
import { comparisonToggle } from './children/comparison';
import { meter } from './children/metering';
import { copyDiagnostics, showLog } from './diagnostics/help-commands';
import { frame, saveView } from './editing/camera-editing';
import { changeEdits } from './editing/edit-store';
import { select } from './editing/selection';
import { exportGlb } from './exporting/export-glb';
import { copyImage, writeOutput } from './exporting/outputs';
import { LOCATIONS } from './locations';
import { openAnything } from './opening/opening';
import { orNotice } from './state/notices';
import { aspectOf, changeOverlays, placeCamera } from './state/store';
import { askForFiles, type OpenDialog } from './window/dialogs';
import { sendToWindow } from './window/ipc';
import type { Workspace } from './workspace';

const FAILURES: Partial<Record<Command, string>> = {
  'save-image': 'The image was not saved',
  'save-layers': 'The layers were not saved',
  'copy-image': 'The image was not copied',
  'export-glb': 'The scene was not exported',
  'export-stats': 'The statistics were not exported',
  'export-trace': 'The trace was not exported',
  'show-log': 'There is no log',
};

/** Returns the function that carries out a command. A command that fails becomes a notice. */
export function commandRunner(parts: Workspace): (command: AnyCommand) => Promise<void> {
  const { window, store, loader, supervisor, history, objects, materials, projects, autosave, reloading } = parts;
  const lookFrom = (side: keyof typeof AXIS_VIEWS) => () =>
    placeCamera(store, axisView(store.getState().document.camera, side));

  async function open(kind: OpenDialog): Promise<void> {
    const paths = await askForFiles(window, kind);
    if (paths.length === 0) return;
    await (kind === 'environment'
      ? loader.load({ lights: paths })
      : openAnything(parts, paths, kind === 'add' ? 'add' : 'open'));
  }

  const handlers: Record<Command, () => unknown> = {
    'open-model': () => open('open'),
    'open-folder': () => open('folder'),
    'add-model': () => open('add'),
    'open-environment': () => open('environment'),
    'reset-environment': () => loader.load({ lights: [LOCATIONS.bundledEnvironment] }),
    'cancel-load': () => loader.cancel(),
    'save-image': () => writeOutput('image', parts),
    'save-layers': () => writeOutput('layers', parts),
    'export-stats': () => writeOutput('stats', parts),
    'export-trace': () => writeOutput('trace', parts),
    'compare-traversal': comparisonToggle(store, supervisor),
    'toggle-tiles': () => changeOverlays(store, { tiles: !store.getState().overlays.tiles }),
    'toggle-traversal-cost': () => changeOverlays(store, { traversalCost: !store.getState().overlays.traversalCost }),
    'toggle-pause': () => store.setState(({ paused }) => ({ paused: !paused })),
    'auto-exposure': () => meter(store, supervisor),
    'toggle-panels': () => store.setState(({ panelsVisible }) => ({ panelsVisible: !panelsVisible })),
    'toggle-false-color': () => store.setState(({ falseColor }) => ({ falseColor: !falseColor })),
    reload: () => reloading.reloadAll(),
    'save-project': () => projects.save(),
    'save-project-as': () => projects.save({ ask: true }),
    'recover-work': () => autosave.recover(),
    'discard-recovery': () => autosave.discardRecovery(),
    'copy-image': () => copyImage(store, supervisor, parts.scratchFolder),
    'export-glb': () => exportGlb(parts),
    'copy-diagnostics': () => copyDiagnostics(parts),
    'show-log': () => showLog(parts),
    undo: () => history.undo(),
    redo: () => history.redo(),
    'select-all': () => objects.selectAll(),
    'select-none': () => select(store, []),
    duplicate: () => objects.duplicate(),
    delete: () => objects.delete(),
    hide: () => objects.setHidden(true),
    isolate: () => objects.toggleIsolation(),
    'show-all': () => objects.showAll(),
    'reset-pose': () => objects.setPose(),
    'drop-stray-edits': () => objects.dropStrayEdits(),
    'toggle-references': () => objects.toggleReferences(),
    'copy-material': () => materials.copy(),
    'paste-material': () => materials.paste(),
    'toggle-clay': () => changeEdits(store, (edits) => ({ ...edits, clay: !edits.clay })),
    'frame-scene': () => frame(store, false),
    'frame-selection': () => frame(store, true),
    'save-view': () => saveView(store),
    'view-front': lookFrom('front'),
    'view-back': lookFrom('back'),
    'view-right': lookFrom('right'),
    'view-left': lookFrom('left'),
    'view-top': lookFrom('top'),
    'view-bottom': lookFrom('bottom'),
    'reset-camera'() {
      const state = store.getState();
      if (state.content) placeCamera(store, initialCamera(state.content.scene, aspectOf(state)));
    },
    'toggle-projection': () => placeCamera(store, otherProjection(store.getState().document.camera)),
    'start-engine'() {
      supervisor.tryGpu();
      return loader.openIfEmpty();
    },
    'use-cpu'() {
      supervisor.useCpu();
      return loader.openIfEmpty();
    },
  };

  return async (command) => {
    if (isPageCommand(command)) return sendToWindow(window.webContents, 'pageCommand', command);
    history.beginStep();
    await orNotice(store, FAILURES[command] ?? 'That did not work', handlers[command]);
  };
}
