// What the Help menu offers for a bug report. Nothing is sent anywhere.
import { clipboard, shell } from 'electron';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../protocol/rpc';
import { notify } from '../state/notices';
import type { Workspace } from '../workspace';
import { engineLine, sceneLine, statsLines } from './engine-lines';
import { shortenHome } from './shorten-home';
import { nvidiaDriver, systemLines } from './system';

const LOG_LINES = 100;
/** A tracer that hangs is just when a report is wanted. */
const STATS_WAIT_MS = 3000;

function tracerLines({ supervisor }: Workspace): Promise<string[]> {
  const stats = supervisor.ready().then((engine) => engine.call('stats', null));
  return Promise.race([
    stats.then(statsLines, (error: unknown) => [messageOf(error)]),
    delay(STATS_WAIT_MS, ['The tracer did not answer.'], { ref: false }),
  ]);
}

export async function copyDiagnostics(workspace: Workspace): Promise<void> {
  const { store, log } = workspace;
  const [driver, tracer] = await Promise.all([nvidiaDriver(), tracerLines(workspace)]);
  const { engine, content, viewport } = store.getState();
  const builtFor = engine.phase === 'running' ? [...new Set(engine.kernelBuilds.map(({ arch }) => arch))] : null;
  const lines = [
    ...systemLines(),
    `NVIDIA driver: ${driver}`,
    engineLine(engine),
    ...(builtFor ? [`CUDA kernels in this build: ${builtFor.join(', ') || 'none'}`] : []),
    `Scene: ${content ? sceneLine(content.scene) : 'none'}`,
    `Viewport: ${viewport.width} × ${viewport.height}`,
    ...tracer,
    '',
    `The end of ${log.file}:`,
    ...log.lastLines(LOG_LINES),
  ];
  clipboard.writeText(shortenHome(`${lines.join('\n')}\n`, homedir()));
  notify(store, 'info', 'Copied the diagnostics', 'Paste them into a bug report. They name the files that you opened.');
}

export function showLog({ store, log }: Workspace): void {
  if (!existsSync(log.file)) throw new Error(`${log.file} cannot be written.`);
  shell.showItemInFolder(log.file);
  // Not every desktop has a file manager that answers.
  notify(store, 'info', 'The log is here', log.file);
}
