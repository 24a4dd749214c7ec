import { join } from 'node:path';

/** A helper program in the folder where the addon lies. */
export const programPath = (folder: string, name: string): string =>
  join(folder, process.platform === 'win32' ? `${name}.exe` : name);
