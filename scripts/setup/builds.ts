// The three builds: the tracer, the command line and the app.
import { announce, capture, run } from './commands';
import { BUILD_PACKAGES, installPackages, NATIVE_TEST_PACKAGES } from './debian';
import { provideDenoiser } from './denoiser';
import { provideHdris } from './hdris';
import { runIfStale } from './stamps';

export const NATIVE_BUILD = 'build/native';
export const CLI = 'out/cli/tessera.mjs';
const NATIVE_OUTPUTS = ['tessera.node', 'tessera-bench', 'tessera-compile', 'denoise', 'volume'].map(
  (name) => `${NATIVE_BUILD}/${name}`,
);
const BUNDLE_INPUTS = ['app', 'assets', 'package.json', 'package-lock.json', 'tsconfig.json'];

export function configureNative({ tests, folder = NATIVE_BUILD }: { tests: boolean; folder?: string }): void {
  installPackages(tests ? [...BUILD_PACKAGES, ...NATIVE_TEST_PACKAGES] : BUILD_PACKAGES);
  capture('cmake', [
    ...['-S', 'native', '-B', folder, '-G', 'Ninja', '-DCMAKE_BUILD_TYPE=Release'],
    `-DTESSERA_CUDA=${process.env.TESSERA_CUDA || 'AUTO'}`,
    `-DTESSERA_OIDN=${provideDenoiser() ?? ''}`,
    `-DTESSERA_TESTS=${tests ? 'ON' : 'OFF'}`,
  ]);
}

export function buildNative({ tests = false } = {}): void {
  configureNative({ tests });
  announce('Building the tracer');
  run('cmake', ['--build', NATIVE_BUILD]);
}

/** Follows `buildNative`, since it copies the addon. */
export function buildCli(): void {
  provideHdris();
  const inputs = [...BUNDLE_INPUTS, 'scripts/build-cli.ts', ...NATIVE_OUTPUTS];
  runIfStale({ stamp: 'build/stamps/cli', inputs, outputs: [CLI] }, () => {
    announce('Building the command line');
    run('tsx', ['scripts/build-cli.ts']);
  });
}

export function buildApp(): void {
  provideHdris();
  const inputs = [...BUNDLE_INPUTS, 'renderer', 'electron.vite.config.ts'];
  runIfStale({ stamp: 'build/stamps/app', inputs, outputs: ['out/main', 'out/preload', 'out/renderer'] }, () => {
    announce('Building the app');
    run('electron-vite', ['build', '--logLevel', 'warn']);
  });
}
