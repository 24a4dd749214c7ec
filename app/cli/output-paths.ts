import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

const canonical = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function obstacleTo(path: string, taken: Set<string>): string | null {
  if (existsSync(path) && !statSync(path).isFile()) return 'it is a folder or a device, not a file';
  const file = canonical(path);
  const folder = dirname(file);
  if (taken.has(file)) return 'the command uses that file for something else';
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return `there is no folder ${folder}`;
  return isWritable(folder) ? null : `the folder ${folder} is read-only`;
}

/** Finds out now, and not after a long render, that a result could not be saved or would replace an input. */
export function checkOutputPaths(outputs: string[], inputs: string[]): void {
  const taken = new Set(inputs.map(canonical));
  for (const path of outputs) {
    const obstacle = obstacleTo(path, taken);
    if (obstacle) throw new Error(`Cannot write ${path}: ${obstacle}`);
    taken.add(canonical(path));
  }
}
