// The commands that write a file of the user's choosing.
import { clipboard, nativeImage, type BrowserWindow } from 'electron';
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { counted } from '../../document/counted';
import { fileExtension } from '../../document/file-kinds';
import { despiteFaults, type Engine } from '../children/engine-child';
import type { EngineSupervisor } from '../children/engine-supervisor';
import { itemNamesOf } from '../state/item-names';
import { notify } from '../state/notices';
import { changeOverlays, changeSettings, liveViewOf, type MainStore } from '../state/store';
import { askWhereToSave, type SaveDialog } from '../window/dialogs';
import { refuseIfSource } from './output-path';

async function saveImage(engine: Engine, path: string, store: MainStore, layers = false): Promise<string> {
  // A PNG is as shown, but an EXR holds light.
  if (fileExtension(path) === 'exr') {
    changeSettings(store, { view: 'beauty' });
    changeOverlays(store, { traversalCost: false });
  }
  const view = liveViewOf(store.getState());
  const { width, height, samples, isDenoised } = await engine.call('save', { path, view, layers });
  const subject = view.output === 'traversalCost' ? 'Traversal cost, ' : '';
  return `${subject}${width} × ${height}, ${counted(samples, 'sample')}${isDenoised ? ', denoised' : ''}`;
}

/** Each writes its file, and gives the detail for the notice. */
const WRITERS: Record<SaveDialog, (engine: Engine, path: string, store: MainStore) => Promise<string>> = {
  image: saveImage,

  layers(engine, path, store) {
    if (fileExtension(path) !== 'exr') throw new Error('Only an EXR holds layers, so the name must end in .exr.');
    return saveImage(engine, path, store, true);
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
  refuseIfSource(store.getState(), path);
  const detail = await despiteFaults(
    () => supervisor.ready(),
    (engine) => WRITERS[kind](engine, path, store),
  );
  notify(store, 'info', `Saved ${basename(path)}`, detail);
}

export async function copyImage(store: MainStore, supervisor: EngineSupervisor, scratchFolder: string): Promise<void> {
  if (!store.getState().content) return;
  const path = join(scratchFolder, 'clipboard.png');
  const detail = await despiteFaults(
    () => supervisor.ready(),
    (engine) => saveImage(engine, path, store),
  );
  clipboard.writeImage(nativeImage.createFromPath(path));
  rmSync(path);
  notify(store, 'info', 'Copied the image', detail);
}
