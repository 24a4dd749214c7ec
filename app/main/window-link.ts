import { app, type BrowserWindow } from 'electron';
import type { Command } from '../protocol/commands';
import { messageOf } from '../protocol/rpc';
import { askWhereItIs } from './dialogs';
import { ignoreExit } from './engine-child';
import type { EngineSupervisor } from './engine-supervisor';
import { linkFrames } from './frame-link';
import { sendToWindow, serveWindowCalls } from './ipc';
import { limitsChanger } from './limits';
import { LOCATIONS } from './locations';
import { changeAndMeter } from './metering';
import { dismissNotice, notify } from './notices';
import { findFrameFile } from './run-directory';
import type { SceneEditor } from './scene-editor';
import { sceneSummaryOf } from './scene-summary';
import { changeOverlays, editDocument, placementOf, windowStateOf, type MainStore } from './store';
import { watch } from './watch';

interface Parts {
  window: BrowserWindow;
  store: MainStore;
  editor: SceneEditor;
  supervisor: EngineSupervisor;
  runDirectory: string;
  run: (command: Command) => Promise<void>;
}

/** Keeps the page in step with the store, and carries out its calls. */
export function linkWindow({ window, store, editor, supervisor, runDirectory, run }: Parts): void {
  const page = window.webContents;
  const sendPlacement = () => sendToWindow(page, 'cameraPlaced', placementOf(store.getState()));
  let hasPage = false;
  let frameFile: string | undefined;

  function sendScene(): void {
    const scene = sceneSummaryOf(store.getState());
    sendToWindow(page, 'scene', scene);
    if (!window.isDestroyed()) window.setTitle(scene ? `${scene.name} – ${app.name}` : app.name);
  }

  /** Whenever the page or the engine is new. */
  async function connectFrames(): Promise<void> {
    if (!hasPage || store.getState().engine.phase !== 'running') return;
    const engine = await supervisor.ready().catch(ignoreExit);
    if (!engine) return;
    try {
      frameFile ??= findFrameFile(runDirectory);
      await linkFrames(engine, page, frameFile);
    } catch (error) {
      if (!engine.ended.aborted) notify(store, 'error', 'Frames cannot reach the window', messageOf(error));
    }
  }

  watch(store, windowStateOf, (state) => sendToWindow(page, 'state', state));
  watch(store, ({ cameraEpoch }) => cameraEpoch, sendPlacement);
  watch(
    store,
    ({ engine }) => engine.phase,
    () => void connectFrames(),
  );
  watch(store, ({ content }) => content?.id, sendScene);
  page.on('render-process-gone', () => (hasPage = false));

  serveWindowCalls(page, {
    connect() {
      hasPage = true;
      sendToWindow(page, 'state', windowStateOf(store.getState()));
      sendScene();
      sendPlacement();
      return connectFrames();
    },
    run,
    openPaths({ paths, mode }) {
      // A drop leaves the focus with the file manager, which would slow the new image down.
      window.focus();
      return editor.openPaths(paths, mode);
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
  });
}
