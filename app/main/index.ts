import { app, dialog } from 'electron';
import type { EngineCalls, ImporterCalls } from '../protocol/child-calls';
import { messageOf } from '../protocol/rpc';
import { setUpBrowser } from './browser-setup';
import { startChild } from './child';
import { filesInArguments } from './choose-files';
import { commandRunner } from './commands';
import { EngineSupervisor } from './engine-supervisor';
import { Loader } from './loader';
import { LOCATIONS } from './locations';
import { installMenu } from './menu';
import { PAGE_ORIGIN } from './page-server';
import { SceneEditor } from './scene-editor';
import { createMainStore } from './store';
import { createWindow } from './window';
import { linkWindow } from './window-link';

async function start(): Promise<void> {
  const runDirectory = await setUpBrowser(LOCATIONS.page);
  const store = createMainStore({ modelPath: LOCATIONS.bundledModel, environmentPath: LOCATIONS.bundledEnvironment });
  const supervisor = new EngineSupervisor(store, () =>
    startChild<EngineCalls>('tracer', LOCATIONS.engine, [LOCATIONS.addon]),
  );
  const window = createWindow();

  // A model is framed for the viewport's shape, so the first one is shown only once the page has reported that.
  const engineAndViewport = () => viewportKnown.then(() => supervisor.readyForNewContent());
  const loader = new Loader(store, engineAndViewport, () => startChild<ImporterCalls>('importer', LOCATIONS.importer));
  const editor = new SceneEditor(store, loader);
  const run = commandRunner({ window, store, loader, editor, supervisor });
  const viewportKnown = linkWindow({ window, store, editor, supervisor, runDirectory, run });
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
