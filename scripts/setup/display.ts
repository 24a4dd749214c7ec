import { run } from './commands';
import { installPackages, VIRTUAL_DISPLAY_PACKAGES } from './debian';

export const hasDisplay = Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Runs the command under Xvfb, so that its windows stay off the user's desktop, a Wayland one too. */
export function runOnVirtualDisplay(command: string, args: string[], screen = '-screen 0 1920x1200x24'): void {
  installPackages(VIRTUAL_DISPLAY_PACKAGES);
  const env = { ...process.env, WAYLAND_DISPLAY: undefined, XDG_SESSION_TYPE: 'x11' };
  run('xvfb-run', ['--auto-servernum', `--server-args=${screen}`, command, ...args], { env });
}
