import type { BrowserWindow } from 'electron';
import { frameFromHere, initialCamera } from '../document/framing';
import { otherProjection } from '../document/lens';
import type { Command } from '../protocol/commands';
import { messageOf } from '../protocol/rpc';
import { comparisonToggle } from './comparison';
import { askForFiles, type OpenDialog } from './dialogs';
import type { EngineSupervisor } from './engine-supervisor';
import type { Loader } from './loader';
import { LOCATIONS } from './locations';
import { meter } from './metering';
import { notify } from './notices';
import { writeOutput } from './outputs';
import type { SceneEditor } from './scene-editor';
import { aspectOf, changeOverlays, placeCamera, type MainStore } from './store';

interface Parts {
  window: BrowserWindow;
  store: MainStore;
  loader: Loader;
  editor: SceneEditor;
  supervisor: EngineSupervisor;
}

const FAILURES: Partial<Record<Command, string>> = {
  'save-image': 'The image was not saved',
  'save-layers': 'The layers were not saved',
  'export-stats': 'The statistics were not exported',
  'export-trace': 'The trace was not exported',
};

/** Returns the function that carries out a command. A command that fails becomes a notice. */
export function commandRunner(parts: Parts): (command: Command) => Promise<void> {
  const { window, store, loader, editor, supervisor } = parts;

  async function open(kind: OpenDialog): Promise<void> {
    const paths = await askForFiles(window, kind);
    if (paths.length === 0) return;
    await (kind === 'environment'
      ? loader.load({ lights: paths })
      : editor.openPaths(paths, kind === 'add' ? 'add' : 'open'));
  }

  const handlers: Record<Command, () => void | Promise<void>> = {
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
    'frame-scene'() {
      const state = store.getState();
      if (state.content)
        placeCamera(store, frameFromHere(state.document.camera, state.content.scene.bounds, aspectOf(state)));
    },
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
    try {
      await handlers[command]();
    } catch (error) {
      notify(store, 'error', FAILURES[command] ?? 'That did not work', messageOf(error));
    }
  };
}
