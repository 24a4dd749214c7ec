import { existsSync, realpathSync } from 'node:fs';
import { mapRequestsOf } from '../../document/edits/edited-materials';
import { mayWrite, suggestedPath, withExtension, type ReplaceDialog } from '../projects/save-path';
import { fileNameOf } from '../state/file-names';
import type { MainState, MainStore } from '../state/store';

export interface ExportDialogs extends ReplaceDialog {
  /** Empty if the user cancels. */
  askWhereToExport(suggestion: string): Promise<string>;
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
  if (!store.getState().content) return '';
  const chosen = await dialogs.askWhereToExport(suggestedPath(store.getState(), `${suffix}.${extension}`));
  if (!chosen) return '';
  const path = withExtension(chosen, extension);
  refuseIfSource(store.getState(), path);
  return (await mayWrite(dialogs, path, chosen)) ? path : '';
}
