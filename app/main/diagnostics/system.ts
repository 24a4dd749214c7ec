// What a bug report needs to know of this build and this machine.
import { app } from 'electron';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import * as os from 'node:os';
import { promisify } from 'node:util';
import { megabytes } from './engine-lines';

export function systemLines(): string[] {
  const { electron, chrome, node } = process.versions;
  const desktop = [process.env.XDG_CURRENT_DESKTOP, process.env.XDG_SESSION_TYPE].filter(Boolean);
  return [
    `${app.name} ${app.getVersion()}, ${app.isPackaged ? 'packaged' : 'from a checkout'}`,
    `Electron ${electron}, Chromium ${chrome}, Node ${node}`,
    `System: ${[`${os.type()} ${os.release()}`, os.version(), os.arch(), ...desktop].join(', ')}`,
    `Processor: ${os.cpus()[0]?.model}, ${os.availableParallelism()} threads, ${megabytes(os.totalmem())}`,
    // Without this switch, Chromium runs the page in its sandbox or does not start.
    `Sandbox: ${app.commandLine.hasSwitch('no-sandbox') ? 'off (--no-sandbox)' : 'on'}`,
  ];
}

/** Linux's driver says so in a file. Windows's comes with nvidia-smi. */
export async function nvidiaDriver(): Promise<string> {
  const query = ['--query-gpu=driver_version', '--format=csv,noheader'];
  const text = await readFile('/proc/driver/nvidia/version', 'utf8')
    .catch(async () => (await promisify(execFile)('nvidia-smi', query, { timeout: 2000, windowsHide: true })).stdout)
    .catch(() => 'none found');
  return text.split(/\r?\n/)[0];
}
