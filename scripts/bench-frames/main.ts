// Sets up a sandboxed window and a utility process as the app does, and prints what the page measured.
import { app, BrowserWindow, ipcMain, MessageChannelMain, utilityProcess } from 'electron';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { SANDBOXED, setUpBrowser } from '../../app/main/browser-setup';
import { PAGE_ORIGIN } from '../../app/main/page-server';
import { findFrameFile } from '../../app/main/run-directory';
import type { Measurement } from './messages';

const folder = import.meta.dirname;
const quantile = (values: number[], q: number) => values.toSorted((a, b) => a - b)[Math.floor(q * values.length)];
const rounded = (value: number, decimals = 1) => Number(value.toFixed(decimals));

function report(measurements: Measurement[], runDirectory: string): void {
  const rows = measurements.map(({ width, height, ms: { file, port } }) => ({
    size: `${width}x${height}`,
    fileMedianMs: rounded(quantile(file, 0.5)),
    fileP90Ms: rounded(quantile(file, 0.9)),
    portMedianMs: rounded(quantile(port, 0.5)),
    portP90Ms: rounded(quantile(port, 0.9)),
    fileOverPort: rounded(quantile(file, 0.5) / quantile(port, 0.5), 2),
  }));
  const machine = { cpu: cpus()[0].model, cores: cpus().length, electron: process.versions.electron, runDirectory };
  if (process.argv.includes('--json')) return console.log(JSON.stringify({ ...machine, rows }));
  console.log(`${machine.cpu}, ${machine.cores} cores; Electron ${machine.electron}; frame file in ${runDirectory}`);
  console.table(rows);
}

function fail(cause: unknown): void {
  console.error(cause);
  app.exit(1);
}

async function start(): Promise<void> {
  const runDirectory = await setUpBrowser(folder);
  const window = new BrowserWindow({ webPreferences: { ...SANDBOXED, preload: join(folder, 'preload.cjs') } });
  const channels = [new MessageChannelMain(), new MessageChannelMain()];
  ipcMain.once('ready', () =>
    utilityProcess.fork(join(folder, 'engine.js')).postMessage(
      findFrameFile(runDirectory),
      channels.map(({ port1 }) => port1),
    ),
  );
  ipcMain.once('failed', (_, cause) => fail(cause));
  ipcMain.once('measured', (_, measurements: Measurement[]) => {
    report(measurements, runDirectory);
    app.quit();
  });
  await window.loadURL(`${PAGE_ORIGIN}/index.html`);
  window.webContents.postMessage(
    'start',
    null,
    channels.map(({ port2 }) => port2),
  );
}

start().catch(fail);
