import { existsSync } from 'node:fs';
import { SetupError } from '../setup/commands';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';
import { DEB, PORTABLE } from './config';

/** Runs a project of ./playwright.config.ts on what `npm run dist` made. */
export function usePackages(project: 'tests' | 'screen', args: string[], screen?: string): void {
  if (![DEB, PORTABLE].every(existsSync)) throw new SetupError('There are no packages yet. Run "npm run dist".');
  // The tests share their helpers with those of the checkout's app.
  provideElectron();
  const config = ['--config=scripts/package/playwright.config.ts', `--project=${project}`];
  runOnVirtualDisplay('playwright', ['test', ...args, ...config], screen);
}
