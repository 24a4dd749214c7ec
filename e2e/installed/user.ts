// An ordinary user with an empty home, far from the checkout. Root acts as `nobody`.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import { Tessera } from '../support/tessera';

const NOBODY = 65534;
const isRoot = process.getuid() === 0;

export const asRoot = (...command) =>
  execFileSync(isRoot ? 'env' : 'sudo', ['env', 'DEBIAN_FRONTEND=noninteractive', ...command], { encoding: 'utf8' });

export class User {
  constructor() {
    this.uid = isRoot ? NOBODY : process.getuid();
    this.home = mkdtempSync(join(tmpdir(), 'tessera-user-'));
    chmodSync(this.home, 0o777);
    this.windows = [];
    // No Node is on it.
    mkdirSync(this.file('path'));
    symlinkSync('/usr/bin/readlink', this.file('path/readlink'));
    const { LD_LIBRARY_PATH } = process.env;
    const env = { HOME: this.home, PATH: this.file('path'), LANG: 'C.UTF-8', LD_LIBRARY_PATH };
    this.options = { cwd: this.home, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  }

  file(name) {
    return join(this.home, name);
  }

  /** With no display. Gives what it printed, and fails the test if it fails. */
  run(program, ...args) {
    const { status, stdout, stderr, error } = spawnSync(program, args, { ...this.options, encoding: 'utf8' });
    expect(status, stderr ?? error.message).toBe(0);
    return stdout;
  }

  start(program, args) {
    const XAUTHORITY = this.file('.Xauthority');
    if (process.env.XAUTHORITY) {
      copyFileSync(process.env.XAUTHORITY, XAUTHORITY);
      chmodSync(XAUTHORITY, 0o644);
    }
    const env = { ...this.options.env, PATH: '/usr/bin:/bin', DISPLAY: process.env.DISPLAY, XAUTHORITY };
    return spawn(program, args, { ...this.options, env, stdio: ['ignore', 'ignore', 'pipe'] });
  }

  /** The fuses shut Playwright out of the main process, so only the page can be driven. */
  async openWindow(program, args = []) {
    const child = this.start(program, ['--remote-debugging-port=0', ...args]);
    this.windows.push(child);
    let log = '';
    const address = await new Promise((resolve, reject) => {
      child.stderr.on('data', (text) => /ws:\S+(?=\s)/.exec((log += text))?.forEach(resolve));
      child.on('error', reject).on('close', () => reject(new Error(`The app ended:\n${log}`)));
    });
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const tessera = new Tessera(null, context.pages()[0] ?? (await context.waitForEvent('page')));
    await tessera.canvas.waitFor();
    return tessera;
  }

  /** A kill, since a window with unsaved work would ask, and its dialog cannot be answered. */
  async closeWindows() {
    const running = this.windows.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);
    await Promise.all(running.map((child) => child.kill('SIGKILL') && once(child, 'close')));
  }

  async leave() {
    await this.closeWindows();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
