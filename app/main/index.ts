import { app, dialog } from 'electron';
import { join } from 'node:path';
import type { EngineCalls, EngineSetup, ImporterCalls } from '../protocol/child-calls';
import { messageOf } from '../protocol/rpc';
import { followAttention } from './attention';
import { setUpBrowser } from './browser-setup';
import { startChild } from './child';
import { filesInArguments } from './choose-files';
import { commandRunner } from './commands';
import { askToReload, dialogEvents } from './dialogs';
import { EngineSupervisor } from './engine-supervisor';
import { watchedForHangs } from './hang-watch';
import { Loader } from './loader';
import { LOCATIONS } from './locations';
import { installMenu } from './menu';
import { PAGE_ORIGIN } from './page-server';
import { recallBudget } from './remembered-budget';
import { SceneEditor } from './scene-editor';
import { createMainStore } from './store';
import { createWindow } from './window';
import { linkWindow } from './window-link';
import { reloadOnCrash } from './window-recovery';

async function start(): Promise<void> {
  const runDirectory = await setUpBrowser(LOCATIONS.page);
  const store = createMainStore({ modelPath: LOCATIONS.bundledModel, environmentPath: LOCATIONS.bundledEnvironment });
  recallBudget(store, LOCATIONS.settings);
  const supervisor = new EngineSupervisor(store, (choices) => {
    const checkpointFile = join(runDirectory, 'checkpoint');
    const setup: EngineSetup = { ...choices, nativeFolder: LOCATIONS.native, checkpointFile };
    return watchedForHangs(startChild<EngineCalls>('tracer', LOCATIONS.engine, [JSON.stringify(setup)]));
  });
  if (process.env.TESSERA_FAULTS) {
    const injectFault = async (fault: object) => (await supervisor.ready()).call('injectFault', fault);
    Object.assign(globalThis, { injectFault });
  }

  const window = createWindow();
  const loader = new Loader(store, supervisor, () => startChild<ImporterCalls>('importer', LOCATIONS.importer));
  const editor = new SceneEditor(store, loader);
  const run = commandRunner({ window, store, loader, editor, supervisor });
  linkWindow({ window, store, editor, supervisor, runDirectory, run });
  followAttention(window, dialogEvents, store);
  reloadOnCrash(window, store, () => askToReload(window));
  installMenu(run);

  let isClosing = false;
  window.on('close', () => {
    isClosing = true;
    supervisor.quit();
    loader.cancel();
  });
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);

  const paths = filesInArguments(process);
  if (paths.length > 0) await editor.openPaths(paths, 'open');
  if (!isClosing) await loader.openIfEmpty();
}

// On Linux the menus and dialogs follow GTK, whatever Electron's own theme is.
process.env.GTK_THEME ??= 'Adwaita:dark';
app.on('window-all-closed', () => app.quit());
start().catch((error: unknown) => {
  dialog.showErrorBox('Tessera cannot start', messageOf(error));
  app.exit(1);
});
