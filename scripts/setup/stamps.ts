// Skips a build step whose inputs have not changed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Step {
  /** The file that remembers the inputs of the last run that succeeded. */
  stamp: string;
  /** Files and folders. A missing one is for the step itself to report. */
  inputs: string[];
  outputs: string[];
}

function describe(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(path).flatMap((name) => describe(join(path, name)));
}

export function runIfStale({ stamp, inputs, outputs }: Step, action: () => void): void {
  const fingerprint = createHash('sha256').update(inputs.flatMap(describe).join('\n')).digest('hex');
  if ([stamp, ...outputs].every(existsSync) && readFileSync(stamp, 'utf8') === fingerprint) return;
  rmSync(stamp, { force: true });
  action();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, fingerprint);
}
