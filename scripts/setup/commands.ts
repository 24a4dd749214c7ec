// Runs other programs for the set-up.
import type { SpawnSyncOptions } from 'node:child_process';
import spawn from 'cross-spawn';

/** A failure whose message says all that the user needs, so it is shown with no stack trace. */
export class SetupError extends Error {}

export const isRoot = process.getuid?.() === 0;
export const isWindows = process.platform === 'win32';

export function announce(step: string): void {
  console.error(`==> ${step}`);
}

function spawnChecked(command: string, args: string[], options: SpawnSyncOptions): string {
  const { error, signal, status, stdout } = spawn.sync(command, args, { maxBuffer: Infinity, ...options });
  if (error) throw new SetupError(`Could not run ${command}: ${error.message}`);
  const output = String(stdout ?? '');
  // Some give the cause on standard output, as micromamba does with --json.
  if (status !== 0) throw new SetupError(`${output}${command} failed with ${signal ?? `exit code ${status}`}.`);
  return output;
}

/** Shows the command's output, and throws if it fails. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): void {
  spawnChecked(command, args, { stdio: 'inherit', ...options });
}

/** Returns the command's standard output, and throws if it fails. */
export function capture(command: string, args: string[], options: SpawnSyncOptions = {}): string {
  return spawnChecked(command, args, { stdio: ['ignore', 'pipe', 'inherit'], ...options }).trim();
}

/** Runs the command in silence. */
export function succeeds(command: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawn.sync(command, args, { stdio: 'ignore', ...options }).status === 0;
}

export function isOnPath(command: string): boolean {
  return isWindows ? succeeds('where', [command]) : succeeds('sh', ['-c', 'command -v "$0"', command]);
}
