// npm run bench:frames [-- --json]: times a frame's way from the engine's process to the sandboxed page, until it is drawn.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { run } from '../setup/commands';
import { hasDisplay, runOnVirtualDisplay } from '../setup/display';
import { provideElectron, sandboxFlags } from '../setup/electron';

const SOURCE = 'scripts/bench-frames';
const BUILD = 'build/bench-frames';

export default function benchFrames(args: string[]): void {
  const options = { bundle: true, platform: 'node' as const, external: ['electron'] };
  const entryPoints = ['main', 'engine', 'worker'].map((name) => `${SOURCE}/${name}.ts`);
  buildSync({ ...options, format: 'esm', entryPoints, outdir: BUILD });
  buildSync({ ...options, format: 'esm', entryPoints: ['renderer/viewport/frame-worker.ts'], outdir: BUILD });
  buildSync({ ...options, format: 'cjs', entryPoints: [`${SOURCE}/preload.ts`], outfile: `${BUILD}/preload.cjs` });
  writeFileSync(`${BUILD}/index.html`, '<!doctype html><title>Frame benchmark</title>');

  const folder = provideElectron();
  const launch = hasDisplay ? run : runOnVirtualDisplay;
  launch(join(folder, 'electron'), [...sandboxFlags(folder), `${BUILD}/main.js`, ...args]);
}
