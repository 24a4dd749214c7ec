// The main process: puts the parts together, once it is sure that no other Tessera runs.
import { app, dialog } from 'electron';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import type { EngineCalls, EngineSetup, ImporterCalls } from '../protocol/child-calls';
import { messageOf } from '../protocol/rpc';
import { setUpBrowser } from './browser-setup';
import { startChild } from './children/child';
import { EngineSupervisor } from './children/engine-supervisor';
import { watchedForHangs } from './children/hang-watch';
import { commandRunner } from './commands';
import { guardClosing } from './desktop/closing';
import { claimInstance, type Starts } from './desktop/one-instance';
import { openStarts } from './desktop/starts';
import { log, openLog } from './diagnostics/log';
import { logProcesses, logState } from './diagnostics/logging';
import { hasFfmpeg } from './exporting/video';
import { LOCATIONS } from './locations';
import { openOrNotice } from './opening/opening';
import { PAGE_ORIGIN } from './page-server';
import { recallBudget } from './projects/remembered-budget';
import { rememberWorkspace } from './projects/remembered-workspace';
import { createMainStore, type MainStore } from './state/store';
import { followAttention } from './window/attention';
import { askToReload, dialogEvents } from './window/dialogs';
import { installMenu } from './window/menu';
import { createWindow } from './window/window';
import { linkWindow } from './window/window-link';
import { reloadOnCrash } from './window/window-recovery';
import { createWorkspace } from './workspace';

function superviseEngine(store: MainStore, runDirectory: string): EngineSupervisor {
  const addon = join(LOCATIONS.native, 'tessera.node');
  if (app.isPackaged && !existsSync(addon)) throw new Error(`${addon} is missing. Install Tessera again.`);
  const supervisor = new EngineSupervisor(store, (choices) => {
    const checkpointFile = join(runDirectory, 'checkpoint');
    const setup: EngineSetup = { ...choices, nativeFolder: LOCATIONS.native, checkpointFile };
    return watchedForHangs(startChild<EngineCalls>('tracer', LOCATIONS.engine, [JSON.stringify(setup)]));
  });
  if (process.env.TESSERA_FAULTS) {
    const injectFault = async (fault: object) => (await supervisor.ready()).call('injectFault', fault);
    Object.assign(globalThis, { injectFault });
  }
  return supervisor;
}

async function start(starts: Starts): Promise<void> {
  const log = openLog(join(app.getPath('userData'), 'logs', 'tessera.log'));
  logProcesses();
  const runDirectory = await setUpBrowser(LOCATIONS.page);
  const store = createMainStore({ modelPath: LOCATIONS.bundledModel, environmentPath: LOCATIONS.bundledEnvironment });
  logState(store);
  recallBudget(store, LOCATIONS.settings);
  rememberWorkspace(store, LOCATIONS.workspace);
  const supervisor = superviseEngine(store, runDirectory);

  const window = createWindow();
  const spawnImporter = () => startChild<ImporterCalls>('importer', LOCATIONS.importer);
  const workspace = createWorkspace({ window, store, supervisor, log, scratchFolder: runDirectory, spawnImporter });
  const run = commandRunner(workspace);
  linkWindow(workspace, run);
  followAttention(window, dialogEvents, store);
  reloadOnCrash(window, store, () => askToReload(window));
  guardClosing(workspace);
  installMenu(store, { run: (command) => void run(command), open: (path) => void openOrNotice(workspace, [path]) });
  void hasFfmpeg().then((isThere) => store.setState({ hasFfmpeg: isThere }));
  void window.loadURL(`${PAGE_ORIGIN}/index.html`);
  await openStarts(workspace, starts);
}

function giveUp(error: unknown): void {
  log(`Cannot start: ${inspect(error)}`);
  dialog.showErrorBox('Tessera cannot start', messageOf(error));
  app.exit(1);
}

// On Linux the menus and dialogs follow GTK, whatever Electron's own theme is.
process.env.GTK_THEME ??= 'Adwaita:dark';
app.on('window-all-closed', () => app.quit());
const starts = claimInstance();
if (starts) start(starts).catch(giveUp);
else app.exit(0);
