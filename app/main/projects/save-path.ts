// Choosing where a project or an export goes.
import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import { isWithin } from '../../disk/is-within';
import { fileExtension } from '../../document/file-kinds';
import { fileNameOf } from '../state/file-names';
import type { MainState } from '../state/store';

export interface ReplaceDialog {
  mayReplace(name: string): Promise<boolean>;
}

/** Beside the project or the first model, and named for it, but never among the bundled files. */
export function suggestedPath({ document, assets }: MainState, ending: string): string {
  const { dir, name } = parse(document.projectPath ?? document.models[0].path);
  return join(isWithin(assets, dir) ? '' : dir, name + ending);
}

export const withExtension = (chosen: string, extension: string): string =>
  fileExtension(chosen).replace('jpeg', 'jpg') === extension ? chosen : `${chosen}.${extension}`;

/** The file dialog has asked only about the name as it was `chosen`, and not about `path`, which may be longer. */
export async function mayWrite(dialogs: ReplaceDialog, path: string, chosen: string): Promise<boolean> {
  return path === chosen || !existsSync(path) || dialogs.mayReplace(fileNameOf(path));
}
