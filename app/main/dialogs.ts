import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { dirname, parse, win32 } from 'node:path';
import { ENVIRONMENT_EXTENSIONS, SCENE_EXTENSIONS } from '../document/file-kinds';
import type { MissingFile } from './missing-files';

const MODELS = { name: 'Models', extensions: [...SCENE_EXTENSIONS] };
const LIGHTS = { name: 'HDR images', extensions: [...ENVIRONMENT_EXTENSIONS] };
const ALL_FILES = { name: 'All files', extensions: ['*'] };
const OPEN_DIALOGS = {
  open: { title: 'Open a model', filters: [MODELS, LIGHTS, ALL_FILES], properties: ['openFile', 'multiSelections'] },
  add: { title: 'Add a model to the scene', filters: [MODELS, ALL_FILES], properties: ['openFile', 'multiSelections'] },
  folder: { title: 'Open the model in a folder', properties: ['openDirectory'] },
  environment: { title: 'Light with an HDRI', filters: [LIGHTS], properties: ['openFile'] },
} satisfies Record<string, OpenDialogOptions>;

export type OpenDialog = keyof typeof OPEN_DIALOGS;

/** Empty if the user cancels. */
export async function askForFiles(window: BrowserWindow, kind: OpenDialog): Promise<string[]> {
  return (await dialog.showOpenDialog(window, OPEN_DIALOGS[kind])).filePaths;
}

/** Asks for a missing file, or for a folder to search, starting beside its model. Undefined if the user cancels. */
export async function askWhereItIs(
  window: BrowserWindow,
  pick: 'file' | 'folder',
  { name, modelPath }: MissingFile,
): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: pick === 'file' ? `Locate ${win32.basename(name)}` : 'Search a folder for the missing files',
    defaultPath: dirname(modelPath),
    properties: [pick === 'file' ? 'openFile' : 'openDirectory'],
  });
  return filePaths[0];
}

/** Empty if the user cancels. */
export async function askWhereToSave(window: BrowserWindow, modelPath: string): Promise<string> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: 'Save the image',
    defaultPath: `${parse(modelPath).name}.png`,
    filters: [
      { name: 'PNG, as shown', extensions: ['png'] },
      { name: 'OpenEXR, linear', extensions: ['exr'] },
    ],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return canceled ? '' : filePath;
}
