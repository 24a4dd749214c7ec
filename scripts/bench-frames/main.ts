// Sets up a sandboxed window and a utility process as the app does, and prints what the page measured.
import { app, BrowserWindow, ipcMain, MessageChannelMain, utilityProcess, type UtilityProcess } from 'electron';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { SANDBOXED, setUpBrowser } from '../../app/main/browser-setup';
import { PAGE_ORIGIN } from '../../app/main/page-server';
import { findFrameFile } from '../../app/main/run-directory';
import type { DrawnFrame, Measurement, Stream } from './messages';

const WINDOW = { width: 1920, height: 1080 };
/** The display takes 60 a second, so the second shows how many the way can carry. */
const STREAMS: Stream[] = [
  { ...WINDOW, offeredPerSecond: 60, frames: 240 },
  { ...WINDOW, offeredPerSecond: 120, frames: 480 },
  { width: 3840, height: 2160, offeredPerSecond: 60, frames: 240 },
];
const WARM_UP_FRAMES = 10;
/** For the last frame to reach the screen. */
const SETTLING_MS = 300;

const folder = import.meta.dirname;
const quantile = (values: number[], q: number) => values.toSorted((a, b) => a - b)[Math.floor(q * values.length)];
const rounded = (value: number, decimals = 1) => Number(value.toFixed(decimals));

const cpuSeconds = () => app.getAppMetrics().reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? 0), 0);

/** Streams frames to the app's own worker, and checks that the window shows the last. */
async function timeStream({ webContents }: BrowserWindow, engine: UtilityProcess, stream: Stream) {
  const { port1, port2 } = new MessageChannelMain();
  const cpuBefore = cpuSeconds();
  webContents.postMessage('stream', stream, [port2]);
  engine.postMessage(stream, [port1]);
  const [, all] = (await once(ipcMain, 'drawn')) as [unknown, DrawnFrame[]];
  const cpuMsPerFrame = rounded((1000 * (cpuSeconds() - cpuBefore)) / all.length);
  await setTimeout(SETTLING_MS);
  const shown = await webContents.capturePage({ x: 100, y: 100, width: 1, height: 1 });
  if (shown.toBitmap()[0] !== stream.frames % 256) throw new Error('The window does not show the last frame.');
  const drawn = all.slice(Math.min(WARM_UP_FRAMES, all.length >> 1));
  const delays = drawn.map(({ readyAt, drawnAt }) => drawnAt - readyAt);
  return {
    size: `${stream.width}x${stream.height}`,
    offeredPerSecond: stream.offeredPerSecond,
    drawnPerSecond: rounded((1000 * (drawn.length - 1)) / (drawn[drawn.length - 1].drawnAt - drawn[0].drawnAt)),
    medianMs: rounded(quantile(delays, 0.5)),
    p90Ms: rounded(quantile(delays, 0.9)),
    cpuMsPerFrame,
  };
}

function report(measurements: Measurement[], drawn: object[], runDirectory: string): void {
  const rows = measurements.map(({ width, height, ms: { file, port } }) => ({
    size: `${width}x${height}`,
    fileMedianMs: rounded(quantile(file, 0.5)),
    fileP90Ms: rounded(quantile(file, 0.9)),
    portMedianMs: rounded(quantile(port, 0.5)),
    portP90Ms: rounded(quantile(port, 0.9)),
    fileOverPort: rounded(quantile(file, 0.5) / quantile(port, 0.5), 2),
  }));
  const machine = { cpu: cpus()[0].model, cores: cpus().length, electron: process.versions.electron, runDirectory };
  const compositing = app.getGPUFeatureStatus().gpu_compositing;
  if (process.argv.includes('--json')) return console.log(JSON.stringify({ ...machine, compositing, rows, drawn }));
  console.log(`${machine.cpu}, ${machine.cores} cores; Electron ${machine.electron}; frame file in ${runDirectory}`);
  console.table(rows);
  console.log(`From the engine's memory until drawn; GPU compositing: ${compositing}`);
  console.table(drawn);
}

function fail(cause: unknown): void {
  console.error(cause);
  app.exit(1);
}

async function start(): Promise<void> {
  const runDirectory = await setUpBrowser(folder);
  const webPreferences = { ...SANDBOXED, preload: join(folder, 'preload.cjs') };
  const window = new BrowserWindow({ ...WINDOW, frame: false, webPreferences });
  const channels = [new MessageChannelMain(), new MessageChannelMain()];
  ipcMain.once('failed', (_, cause) => fail(cause));
  await window.loadURL(`${PAGE_ORIGIN}/index.html`);
  window.webContents.postMessage(
    'start',
    null,
    channels.map(({ port2 }) => port2),
  );
  await once(ipcMain, 'ready');
  const engine = utilityProcess.fork(join(folder, 'engine.js'));
  engine.postMessage(
    findFrameFile(runDirectory),
    channels.map(({ port1 }) => port1),
  );
  const [, measurements] = (await once(ipcMain, 'measured')) as [unknown, Measurement[]];
  const drawn = [];
  for (const stream of STREAMS) drawn.push(await timeStream(window, engine, stream));
  report(measurements, drawn, runDirectory);
  app.quit();
}

start().catch(fail);
