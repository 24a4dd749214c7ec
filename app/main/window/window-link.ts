import { app } from 'electron';
import type { SceneEdits } from '../../document/edits/edits';
import { changedFields } from '../../document/fields';
import { keepingLast } from '../../document/last-result';
import type { Scene } from '../../document/scene';
import { messageOf } from '../../protocol/rpc';
import { ignoreExit } from '../children/engine-child';
import { selectionOf } from '../editing/selection';
import { findFrameFile } from '../run-directory';
import { notify } from '../state/notices';
import { sceneSummaryOf } from '../state/scene-summary';
import { isMarkedUnsaved, placementOf, titleOf, type MainState } from '../state/store';
import { watch } from '../state/watch';
import type { Workspace } from '../workspace';
import { linkFrames } from './frame-link';
import { sendToWindow, serveWindowCalls } from './ipc';
import { windowHandlers } from './window-handlers';
import { windowStateOf } from './window-state';

const pathsOf = keepingLast((scene: Scene | undefined) => ({
  instances: scene?.instances.map(({ id }) => id) ?? [],
  lights: scene?.lights?.map(({ id }) => id) ?? [],
}));

const windowTitleOf = (state: MainState): string =>
  state.content ? `${isMarkedUnsaved(state) ? '• ' : ''}${titleOf(state)} – ${app.name}` : app.name;

/** Keeps the page in step with the store, and carries out its calls. */
export function linkWindow(workspace: Workspace, run: Parameters<typeof windowHandlers>[1]): void {
  const { window, store, supervisor, scratchFolder } = workspace;
  const page = window.webContents;
  let hasPage = false;
  let frameFile: string | undefined;
  let sentEdits: SceneEdits | undefined;

  /** Calls `send` whenever the part changes, and gives the function that calls it at once. */
  function follow<Part>(select: (state: MainState) => Part, send: (part: Part) => void): () => void {
    watch(store, select, send);
    return () => send(select(store.getState()));
  }

  /** Whenever the page or the engine is new. */
  async function connectFrames(): Promise<void> {
    if (!hasPage || store.getState().engine.phase !== 'running') return;
    const engine = await supervisor.ready().catch(ignoreExit);
    if (!engine) return;
    try {
      frameFile ??= findFrameFile(scratchFolder);
      await linkFrames(engine, page, frameFile);
    } catch (error) {
      if (!engine.ended.aborted) notify(store, 'error', 'Frames cannot reach the window', messageOf(error));
    }
  }

  const senders = [
    follow(windowStateOf, (state) => sendToWindow(page, 'state', state)),
    follow(windowTitleOf, (title) => window.isDestroyed() || window.setTitle(title)),
    follow(
      ({ content }) => pathsOf(content?.scene),
      (paths) => sendToWindow(page, 'objects', paths),
    ),
    follow(
      ({ content }) => content?.scene.materials,
      (materials = []) => sendToWindow(page, 'materials', materials),
    ),
    follow(
      ({ document }) => document.edits,
      (edits) => {
        sendToWindow(page, 'edits', changedFields(sentEdits, edits));
        sentEdits = edits;
      },
    ),
    follow(selectionOf, (selection) => sendToWindow(page, 'selection', selection)),
    follow(
      ({ content }) => content?.id,
      () => sendToWindow(page, 'scene', sceneSummaryOf(store.getState())),
    ),
    follow(
      ({ cameraEpoch }) => cameraEpoch,
      () => sendToWindow(page, 'cameraPlaced', placementOf(store.getState())),
    ),
  ];
  watch(
    store,
    ({ engine }) => engine.phase,
    () => void connectFrames(),
  );
  page.on('render-process-gone', () => (hasPage = false));

  serveWindowCalls(page, {
    ...windowHandlers(workspace, run),
    connect() {
      hasPage = true;
      sentEdits = undefined;
      for (const send of senders) send();
      return connectFrames();
    },
  });
}
