// The commands that write a file of the user's choosing.
import type { BrowserWindow } from 'electron';
import { basename } from 'node:path';
import { fileExtension } from '../document/file-kinds';
import { askWhereToSave, type SaveDialog } from './dialogs';
import { despiteFaults, type Engine } from './engine-child';
import type { EngineSupervisor } from './engine-supervisor';
import { itemNamesOf } from './item-names';
import { countOf, notify } from './notices';
import { changeOverlays, liveViewOf, type MainStore } from './store';

/** Each writes its file, and gives the detail for the notice. */
const WRITERS: Record<SaveDialog, (engine: Engine, path: string, store: MainStore) => Promise<string>> = {
  async image(engine, path, store) {
    // A PNG is as shown, but an EXR holds light.
    if (fileExtension(path) === 'exr') changeOverlays(store, { traversalCost: false });
    const view = liveViewOf(store.getState());
    const { width, height, samples } = await engine.call('save', { path, view });
    const subject = view.output === 'beauty' ? '' : 'Traversal cost, ';
    return `${subject}${width} × ${height}, ${countOf(samples, 'sample')}`;
  },

  async stats(engine, path, store) {
    const { engine: state, content, limits, comparison } = store.getState();
    const extras = {
      ...(state.phase === 'running' && { device: state.device, kernelBuilds: state.kernelBuilds }),
      limits,
      itemNames: content ? itemNamesOf(content.scene) : {},
      comparison: comparison?.phase === 'done' ? { device: comparison.device, ...comparison.result } : null,
    };
    await engine.call('exportStats', { path, extras });
    return 'The device, memory, launches and kernels, as JSON.';
  },

  async trace(engine, path) {
    await engine.call('exportTrace', { path });
    return 'Open it in Perfetto or chrome://tracing.';
  },
};

/** Asks where, and writes the file there. */
export async function writeOutput(
  kind: SaveDialog,
  { window, store, supervisor }: { window: BrowserWindow; store: MainStore; supervisor: EngineSupervisor },
): Promise<void> {
  const { content, document } = store.getState();
  const path = content && (await askWhereToSave(window, kind, document.models[0].path));
  if (!path) return;
  const detail = await despiteFaults(
    () => supervisor.ready(),
    (engine) => WRITERS[kind](engine, path, store),
  );
  notify(store, 'info', `Saved ${basename(path)}`, detail);
}
