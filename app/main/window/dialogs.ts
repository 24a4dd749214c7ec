import { dialog, type BrowserWindow, type OpenDialogOptions, type SaveDialogOptions } from 'electron';
import { EventEmitter } from 'node:events';
import { dirname, parse, win32 } from 'node:path';
import {
  ENVIRONMENT_EXTENSIONS,
  fileExtension,
  MAP_EXTENSIONS,
  PROJECT_EXTENSION,
  SCENE_EXTENSIONS,
} from '../../document/file-kinds';
import type { ExportDialogs } from '../exporting/output-path';
import type { MissingFile } from '../opening/missing-files';
import type { ProjectDialogs } from '../projects/projects';

const MODELS = { name: 'Models', extensions: [...SCENE_EXTENSIONS] };
const LIGHTS = { name: 'HDR images', extensions: [...ENVIRONMENT_EXTENSIONS] };
const ALL_FILES = { name: 'All files', extensions: ['*'] };
const SCENES = { name: 'Projects and models', extensions: [PROJECT_EXTENSION, ...SCENE_EXTENSIONS] };
const IMAGES = { name: 'Images', extensions: MAP_EXTENSIONS };
const OPEN_DIALOGS = {
  open: {
    title: 'Open a project or a model',
    filters: [SCENES, LIGHTS, ALL_FILES],
    properties: ['openFile', 'multiSelections'],
  },
  add: { title: 'Add a model to the scene', filters: [MODELS, ALL_FILES], properties: ['openFile', 'multiSelections'] },
  folder: { title: 'Open the model in a folder', properties: ['openDirectory'] },
  environment: { title: 'Light with an HDRI', filters: [LIGHTS], properties: ['openFile'] },
  map: { title: 'Choose an image', filters: [IMAGES], properties: ['openFile'] },
  maps: { title: 'Choose a texture set', filters: [IMAGES], properties: ['openFile', 'multiSelections'] },
} satisfies Record<string, OpenDialogOptions>;

const JSON_FILES = [{ name: 'JSON', extensions: ['json'] }];
const EXR_FILES = { name: 'OpenEXR, linear', extensions: ['exr'] };
const SAVE_DIALOGS = {
  image: {
    title: 'Save the image',
    ending: '.png',
    filters: [
      { name: 'PNG, as shown', extensions: ['png'] },
      { name: 'JPEG, as shown', extensions: ['jpg'] },
      EXR_FILES,
    ],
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

async function askForPath(window: BrowserWindow, options: SaveDialogOptions): Promise<string> {
  const properties: SaveDialogOptions['properties'] = ['createDirectory', 'showOverwriteConfirmation'];
  const { canceled, filePath } = await announced(dialog.showSaveDialog(window, { ...options, properties }));
  return canceled ? '' : filePath;
}

/** Empty if the user cancels. */
export function askWhereToSave(window: BrowserWindow, kind: SaveDialog, modelPath: string): Promise<string> {
  const { ending, ...options } = SAVE_DIALOGS[kind];
  return askForPath(window, { ...options, defaultPath: parse(modelPath).name + ending });
}

export function workspaceDialogs(window: BrowserWindow): ProjectDialogs & ExportDialogs {
  const askFor = (title: string) => (defaultPath: string) => {
    const extension = fileExtension(defaultPath);
    return askForPath(window, {
      title,
      defaultPath,
      filters: [{ name: `.${extension} files`, extensions: [extension] }],
    });
  };
  /** The last button cancels. */
  const choose = async (message: string, detail: string, buttons: string[]) =>
    (
      await announced(
        dialog.showMessageBox(window, { type: 'question', message, detail, buttons, cancelId: buttons.length - 1 }),
      )
    ).response;
  return {
    askWhereToSave: askFor('Save the project'),
    askWhereToExport: askFor('Export'),
    async askAboutUnsavedWork(name) {
      const response = await choose(`Save your changes to ${name}?`, 'They are lost otherwise.', [
        'Save',
        'Don’t Save',
        'Cancel',
      ]);
      return (['save', 'discard', 'cancel'] as const)[response];
    },
    mayReplace: async (name) =>
      (await choose(`Replace ${name}?`, 'Files of the same names are written over.', ['Replace', 'Cancel'])) === 0,
  };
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
