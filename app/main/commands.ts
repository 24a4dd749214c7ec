import type { BrowserWindow } from 'electron';
import { basename } from 'node:path';
import { frameFromHere, initialCamera } from '../document/framing';
import type { Command } from '../protocol/commands';
import { messageOf } from '../protocol/rpc';
import { askForFiles, askWhereToSave, type OpenDialog } from './dialogs';
import type { EngineSupervisor } from './engine-supervisor';
import type { Loader } from './loader';
import { LOCATIONS } from './locations';
import { notify } from './notices';
import type { SceneEditor } from './scene-editor';
import { aspectOf, changeSettings, liveViewOf, placeCamera, type MainStore } from './store';

interface Parts {
  window: BrowserWindow;
  store: MainStore;
  loader: Loader;
  editor: SceneEditor;
  supervisor: EngineSupervisor;
}

/** Returns the function that carries out a command. A command that fails becomes a notice. */
export function commandRunner({
  window,
  store,
  loader,
  editor,
  supervisor,
}: Parts): (command: Command) => Promise<void> {
  async function open(kind: OpenDialog): Promise<void> {
    const paths = await askForFiles(window, kind);
    if (paths.length === 0) return;
    await (kind === 'environment'
      ? loader.load({ lights: paths })
      : editor.openPaths(paths, kind === 'add' ? 'add' : 'open'));
  }

  async function saveImage(): Promise<void> {
    const { content, document } = store.getState();
    const path = content && (await askWhereToSave(window, document.models[0].path));
    if (!path) return;
    const { width, height, samples } = await (await supervisor.ready()).call('save', { path });
    notify(
      store,
      'info',
      `Saved ${basename(path)}`,
      `${width} × ${height}, ${samples} ${samples === 1 ? 'sample' : 'samples'}`,
    );
  }

  async function autoExpose(): Promise<void> {
    if (!store.getState().content) return;
    const engine = await supervisor.ready();
    changeSettings(store, { exposureStops: await engine.call('meter', liveViewOf(store.getState())) });
  }

  const handlers: Record<Command, () => void | Promise<void>> = {
    'open-model': () => open('open'),
    'open-folder': () => open('folder'),
    'add-model': () => open('add'),
    'open-environment': () => open('environment'),
    'reset-environment': () => loader.load({ lights: [LOCATIONS.bundledEnvironment] }),
    'cancel-load': () => loader.cancel(),
    'save-image': saveImage,
    'toggle-pause': () => store.setState(({ paused }) => ({ paused: !paused })),
    'auto-exposure': autoExpose,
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
    async 'start-engine'() {
      if (store.getState().engine.phase !== 'stopped') return;
      supervisor.start();
      await loader.openIfEmpty();
    },
  };

  return async (command) => {
    try {
      await handlers[command]();
    } catch (error) {
      notify(
        store,
        'error',
        command === 'save-image' ? 'The image was not saved' : 'That did not work',
        messageOf(error),
      );
    }
  };
}
