// npm test [-- SUITE [ARGS]]: builds, then runs every suite, or one with arguments for its runner.
import { usePackages } from '../package/use-packages';
import { buildApp, buildCli, buildNative, NATIVE_BUILD } from '../setup/builds';
import { announce, run, SetupError } from '../setup/commands';
import { installPackages } from '../setup/debian';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';

const SUITES: Record<string, (args: string[]) => void> = {
  native(args) {
    run('ctest', ['--test-dir', NATIVE_BUILD, '--output-on-failure', '--no-tests=error', ...args]);
  },
  unit(args) {
    // No test uses the network, and more certificates would slow each of hundreds of starts of Node.
    run('vitest', ['run', ...args], { env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined } });
  },
  e2e(args) {
    buildApp();
    provideElectron();
    runOnVirtualDisplay('playwright', ['test', ...args]);
  },
};

/** It installs what `npm run dist` made on this machine, so it runs only when it is named. */
function testPackages(args: string[]): void {
  installPackages(['desktop-file-utils', 'libglib2.0-bin']);
  usePackages('tests', args);
}

export default function test([only, ...args]: string[]): void {
  if (only === 'packages') return testPackages(args);
  const names = Object.keys(SUITES);
  if (only && !names.includes(only)) throw new SetupError(`Usage: npm test [-- ${names.join('|')}|packages [ARGS]]`);
  buildNative({ tests: true });
  buildCli();
  for (const name of only ? [only] : names) {
    announce(`Running the ${name} tests`);
    SUITES[name](args);
  }
}
