import { app } from 'electron';
import { join } from 'node:path';

const root = app.getAppPath();
const assets = join(app.isPackaged ? process.resourcesPath : root, 'assets');

export const LOCATIONS = {
  page: join(root, 'out/renderer'),
  preload: join(root, 'out/preload/index.cjs'),
  engine: join(root, 'out/main/engine.js'),
  importer: join(root, 'out/main/importer.js'),
  native: app.isPackaged ? join(process.resourcesPath, 'native') : join(root, 'build/native'),
  bundledModel: join(assets, 'showcase.glb'),
  bundledEnvironment: join(assets, 'studio.hdr'),
  settings: join(app.getPath('userData'), 'settings.json'),
  workspace: join(app.getPath('userData'), 'workspace.json'),
  recovery: join(app.getPath('userData'), 'recovery'),
  icon: join(assets, 'icon.png'),
};
