import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { EventEmitter } from 'node:events';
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

const JSON_FILES = [{ name: 'JSON', extensions: ['json'] }];
const EXR_FILES = { name: 'OpenEXR, linear', extensions: ['exr'] };
const SAVE_DIALOGS = {
  image: {
    title: 'Save the image',
    ending: '.png',
    filters: [{ name: 'PNG, as shown', extensions: ['png'] }, EXR_FILES],
  },
  layers: { title: 'Save the image with all its layers', ending: '-layers.exr', filters: [EXR_FILES] },
  stats: { title: 'Export the statistics', ending: '-stats.json', filters: JSON_FILES },
  trace: { title: 'Export a Chrome trace', ending: '-trace.json', filters: JSON_FILES },
};

export type OpenDialog = keyof typeof OPEN_DIALOGS;
export type SaveDialog = keyof typeof SAVE_DIALOGS;

/** Says when a dialog opens and closes. They are modal, so there is one at a time. */
export const dialogEvents = new EventEmitter<{ change: [isOpen: boolean] }>();

function announced<T>(answer: Promise<T>): Promise<T> {
  dialogEvents.emit('change', true);
  return answer.finally(() => dialogEvents.emit('change', false));
}

/** Empty if the user cancels. */
export async function askForFiles(window: BrowserWindow, kind: OpenDialog): Promise<string[]> {
  return (await announced(dialog.showOpenDialog(window, OPEN_DIALOGS[kind]))).filePaths;
}

/** Asks for a missing file, or for a folder to search, starting beside its model. Undefined if the user cancels. */
export async function askWhereItIs(
  window: BrowserWindow,
  pick: 'file' | 'folder',
  { name, modelPath }: MissingFile,
): Promise<string | undefined> {
  const { filePaths } = await announced(
    dialog.showOpenDialog(window, {
      title: pick === 'file' ? `Locate ${win32.basename(name)}` : 'Search a folder for the missing files',
      defaultPath: dirname(modelPath),
      properties: [pick === 'file' ? 'openFile' : 'openDirectory'],
    }),
  );
  return filePaths[0];
}

/** Empty if the user cancels. */
export async function askWhereToSave(window: BrowserWindow, kind: SaveDialog, modelPath: string): Promise<string> {
  const { ending, ...options } = SAVE_DIALOGS[kind];
  const { canceled, filePath } = await announced(
    dialog.showSaveDialog(window, {
      ...options,
      defaultPath: parse(modelPath).name + ending,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    }),
  );
  return canceled ? '' : filePath;
}

/** False if the user would rather quit. */
export async function askToReload(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window keeps crashing',
    detail: 'Your scene and its samples are still here.',
    buttons: ['Reload', 'Quit'],
    cancelId: 0,
  });
  return response === 0;
}
