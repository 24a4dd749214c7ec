import { dialog, type BrowserWindow } from 'electron';
import { parse } from 'node:path';
import { ENVIRONMENT_EXTENSIONS, SCENE_EXTENSIONS } from '../document/file-kinds';

const MODELS = { name: 'Models', extensions: [...SCENE_EXTENSIONS] };
const LIGHTS = { name: 'HDR images', extensions: [...ENVIRONMENT_EXTENSIONS] };
const OPEN_DIALOGS = {
  model: { title: 'Open a model', filters: [MODELS, LIGHTS] },
  environment: { title: 'Light with an HDRI', filters: [LIGHTS] },
};

/** Empty if the user cancels. */
export async function askForFiles(window: BrowserWindow, kind: keyof typeof OPEN_DIALOGS): Promise<string[]> {
  return (await dialog.showOpenDialog(window, { ...OPEN_DIALOGS[kind], properties: ['openFile'] })).filePaths;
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
