import { basename } from 'node:path';
import { plainText } from '../../document/plain-text';

export const fileNameOf = (path: string): string => plainText(basename(path));

/** "chair.glb", or "chair.glb and 2 more". */
export function nameOfAll([first, ...rest]: string[]): string {
  return rest.length > 0 ? `${fileNameOf(first)} and ${rest.length} more` : fileNameOf(first);
}
