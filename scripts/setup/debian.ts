// Installs the Debian packages that a task needs and the machine lacks.
import { CONFIG } from '../package/config';
import { announce, capture, isOnPath, isRoot, run, SetupError } from './commands';

/** OpenVDB's headers include Boost's and zlib's, though its package does not ask for them. */
const VOLUME_PACKAGES = ['libopenvdb-dev', 'libnanovdb-dev', 'libblosc-dev', 'libboost-dev', 'zlib1g-dev'];
export const BUILD_PACKAGES = ['g++', 'cmake', 'ninja-build', ...VOLUME_PACKAGES];
export const WINDOW_PACKAGES = [...CONFIG.deb.depends, 'fonts-dejavu-core'];
export const VIRTUAL_DISPLAY_PACKAGES = ['xvfb', 'xauth'];
export const NATIVE_TEST_PACKAGES = ['doctest-dev', 'libembree-dev'];

/** `statusLines` holds a package a line, as "STATUS NAME". */
export function unmetRequirements(requirements: string[], statusLines: string): string[] {
  const lines = new Set(statusLines.split('\n'));
  return requirements.filter((choices) => !choices.split(' | ').some((name) => lines.has(`installed ${name}`)));
}

/** Runs apt-get as root. Throws if this user cannot become root. */
export function aptGet(args: string[]): void {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '-o', 'DPkg::Lock::Timeout=300', ...args];
  if (isRoot) run('env', command);
  else run('sudo', ['env', ...command]);
}

export function installPackages(requirements: string[]): void {
  if (!isOnPath('dpkg-query')) {
    announce(`This is not Debian, so install the equivalents of these yourself: ${requirements.join(', ')}`);
    return;
  }
  const missing = unmetRequirements(requirements, capture('dpkg-query', ['-Wf', '${db:Status-Status} ${Package}\n']));
  if (missing.length === 0) return;

  announce(`Installing ${missing.join(', ')}`);
  try {
    aptGet(['update']);
    aptGet(['satisfy', '--yes', '--no-install-recommends', missing.join(', ')]);
  } catch (error) {
    throw new SetupError(
      `${(error as Error).message}\nTessera needs some Debian packages. Run this as root, then try again:\n` +
        `  apt-get update && apt-get satisfy '${missing.join(', ')}'`,
    );
  }
}
