// npm run bench:window: the page's own frame rate, at rest and while the tracer and the user work.
import { buildApp, buildNative } from '../setup/builds';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';

export default function benchWindow(): void {
  buildNative();
  buildApp();
  provideElectron();
  runOnVirtualDisplay('playwright', ['test', '--config', 'scripts/long-runs.config.ts', 'window-rate']);
}
