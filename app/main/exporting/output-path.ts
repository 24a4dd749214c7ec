import { existsSync, realpathSync } from 'node:fs';
import { join, parse } from 'node:path';
import { mapRequestsOf } from '../../document/edits/edited-materials';
import { fileExtension } from '../../document/file-kinds';
import { isWithin } from '../../disk/is-within';
import { fileNameOf } from '../scene-summary';
import type { MainState, MainStore } from '../store';

export interface ExportDialogs {
  /** Empty if the user cancels. */
  askWhereToExport(suggestion: string): Promise<string>;
  mayReplace(name: string): Promise<boolean>;
}

export function refuseIfSource({ content, document }: MainState, path: string): void {
  const sources = [
    ...(content?.scene.models.flatMap((model) => [model.path, ...model.sideFiles]) ?? []),
    ...[document.environmentPath, ...mapRequestsOf(document.edits.materials).map((map) => map.path)],
  ];
  if (existsSync(path) && sources.some((source) => existsSync(source) && realpathSync(source) === realpathSync(path)))
    throw new Error(`The scene is read from ${fileNameOf(path)}, so that cannot be replaced. Choose another name.`);
}

/** The name is given its extension if it lacks that. Empty if the user cancels, or no scene is open. */
export async function askForOutput(
  store: MainStore,
  dialogs: ExportDialogs,
  extension: string,
  suffix: string,
): Promise<string> {
  const { content, document, assets } = store.getState();
  if (!content) return '';
  const { dir, name } = parse(document.projectPath ?? document.models[0].path);
  const chosen = await dialogs.askWhereToExport(
    join(isWithin(assets, dir) ? '' : dir, `${name}${suffix}.${extension}`),
  );
  if (!chosen) return '';
  const path = fileExtension(chosen).replace('jpeg', 'jpg') === extension ? chosen : `${chosen}.${extension}`;
  refuseIfSource(store.getState(), path);
  return path === chosen || !existsSync(path) || (await dialogs.mayReplace(fileNameOf(path))) ? path : '';
}
