// npm run soak [-- ROUNDS]: kills the app's engine that many times, and checks after each that nothing is lost.
import { buildApp, buildNative } from '../setup/builds';
import { SetupError } from '../setup/commands';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';

/** Builds the app, and runs a file of e2e/soak. */
export function runSoak(name: 'kills' | 'loads', rounds: string): void {
  buildNative();
  buildApp();
  provideElectron();
  process.env.TESSERA_SOAK_ROUNDS = rounds;
  runOnVirtualDisplay('playwright', ['test', '--config', 'scripts/long-runs.config.ts', `soak/${name}`]);
}

export default function soak([rounds = '100', ...rest]: string[]): void {
  if (!/^[1-9]\d*$/.test(rounds) || rest.length > 0) throw new SetupError('Usage: npm run soak [-- ROUNDS]');
  runSoak('kills', rounds);
}
