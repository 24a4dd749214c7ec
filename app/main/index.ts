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
import { hasFfmpeg } from './exporting/video';
import { watchedForHangs } from './hang-watch';
import { LOCATIONS } from './locations';
import { installMenu } from './menu';
import { orNotice } from './notices';
import { openAnything } from './opening';
import { PAGE_ORIGIN } from './page-server';
import { rememberWorkspace } from './projects/remembered-workspace';
import { recallBudget } from './remembered-budget';
import { createMainStore, hasUnsavedWork } from './store';
import { createWindow } from './window';
import { linkWindow } from './window-link';
import { reloadOnCrash } from './window-recovery';
import { createWorkspace } from './workspace';

async function start(): Promise<void> {
  const runDirectory = await setUpBrowser(LOCATIONS.page);
  const store = createMainStore({ modelPath: LOCATIONS.bundledModel, environmentPath: LOCATIONS.bundledEnvironment });
  recallBudget(store, LOCATIONS.settings);
  rememberWorkspace(store, LOCATIONS.workspace);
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
  const spawnImporter = () => startChild<ImporterCalls>('importer', LOCATIONS.importer);
  const workspace = createWorkspace({ window, store, supervisor, scratchFolder: runDirectory, spawnImporter });
  const { loader, projects, autosave, reloading } = workspace;
  const run = commandRunner(workspace);
  const open = (paths: string[]) => orNotice(store, 'That did not open', () => openAnything(workspace, paths, 'open'));
  linkWindow(workspace, run);
  followAttention(window, dialogEvents, store);
  reloadOnCrash(window, store, () => askToReload(window));
  installMenu(store, { run: (command) => void run(command), open: (path) => void open([path]) });
  void hasFfmpeg().then((isThere) => store.setState({ hasFfmpeg: isThere }));

  let isClosing = false;
  let isAsking = false;
  window.on('close', (event) => {
    if (!isClosing && hasUnsavedWork(store.getState())) {
      event.preventDefault();
      if (isAsking) return;
      isAsking = true;
      // At a logout, nobody may be left to answer.
      autosave.write();
      return void projects.mayDropWork().then((mayClose) => {
        isAsking = false;
        if ((isClosing = mayClose)) window.close();
      });
    }
    isClosing = true;
    autosave.end();
    reloading.stop();
    supervisor.quit();
    loader.cancel();
  });
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);

  const paths = filesInArguments(process);
  if (paths.length > 0) await open(paths);
  if (!isClosing) await loader.openIfEmpty();
  autosave.offerRecovery();
}

// On Linux the menus and dialogs follow GTK, whatever Electron's own theme is.
process.env.GTK_THEME ??= 'Adwaita:dark';
app.on('window-all-closed', () => app.quit());
start().catch((error: unknown) => {
  dialog.showErrorBox('Tessera cannot start', messageOf(error));
  app.exit(1);
});
