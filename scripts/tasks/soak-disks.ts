// npm run soak:disks: saves onto full and read-only file systems, which it mounts in a namespace of its own.
import { buildApp, buildCli, buildNative } from '../setup/builds';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';

export default function soakDisks(): void {
  buildNative();
  buildCli();
  buildApp();
  provideElectron();
  const playwright = ['playwright', 'test', '--config', 'scripts/long-runs.config.ts', 'soak/disks'];
  runOnVirtualDisplay('unshare', ['--map-root-user', '--mount', ...playwright]);
}
