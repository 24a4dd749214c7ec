// npm start [-- FILE...]: builds and opens the app. With no display, it renders a picture instead.
import { resolve } from 'node:path';
import { buildApp, buildCli, buildNative, CLI } from '../setup/builds';
import { announce, run } from '../setup/commands';
import { hasDisplay } from '../setup/display';
import { provideElectron, sandboxFlags } from '../setup/electron';

/** Where the user typed the command, which is what their relative paths mean. */
const cwd = process.env.INIT_CWD;

function renderPreview(args: string[]): void {
  const picture = resolve('out/preview.png');
  const scene = args.length > 0 ? args : [resolve('assets/showcase.glb'), '--camera', '0'];
  announce('There is no display, so rendering a picture instead');
  run(process.execPath, [resolve(CLI), 'render', '--size', '960x600', '--spp', '32', '--out', picture, ...scene], {
    cwd,
  });
  console.log(`The picture is at ${picture}`);
}

export default function start(args: string[]): void {
  buildNative();
  buildCli();
  if (!hasDisplay) return renderPreview(args);

  buildApp();
  const folder = provideElectron();
  run(resolve(folder, 'electron'), [...sandboxFlags(folder), resolve('.'), ...args], { cwd });
}
