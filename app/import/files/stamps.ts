import { statSync } from 'node:fs';

/** By path, a text that changes whenever the file does. */
export type Stamps = Record<string, string>;

export const MISSING = 'missing';

export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return MISSING;
  }
}
