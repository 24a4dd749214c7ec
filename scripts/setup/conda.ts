// Fetches from conda-forge, through micromamba.
import { join } from 'node:path';
import { capture, isOnPath, SetupError } from './commands';

export const CONDA_FORGE = ['--override-channels', '--channel', 'conda-forge'];

/** `purpose` completes "micromamba is needed to ...". */
export function requireMicromamba(purpose: string): void {
  if (isOnPath('micromamba')) return;
  throw new SetupError(`micromamba is needed to ${purpose}, and is not on PATH. Install it, then try again.`);
}

/** Keeps all that micromamba writes under `root`, with its downloads in `root`/pkgs. Returns its output. */
export function micromamba(root: string, args: string[]): string {
  const env = { ...process.env, MAMBA_ROOT_PREFIX: root, CONDA_PKGS_DIRS: join(root, 'pkgs') };
  return capture('micromamba', args, { env });
}
