import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { MENU_KEYS, PLAIN_KEYS, type Command } from '../protocol/commands';

export function installMenu(run: (command: Command) => Promise<void>): void {
  const item = (command: Command, label: string): MenuItemConstructorOptions => ({
    id: command,
    label,
    accelerator: MENU_KEYS[command]?.replace('Ctrl', 'CmdOrCtrl') ?? PLAIN_KEYS[command],
    registerAccelerator: command in MENU_KEYS,
    click: () => void run(command),
  });
  const separator = { type: 'separator' } as const;

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      {
        label: '&File',
        submenu: [
          item('open-model', '&Open Model…'),
          item('open-folder', 'Open &Folder…'),
          item('add-model', '&Add Model to Scene…'),
          item('open-environment', '&Light with HDRI…'),
          item('reset-environment', 'Use the S&tudio Light'),
          item('cancel-load', '&Cancel Loading'),
          separator,
          item('save-image', '&Save Image…'),
          item('save-layers', 'Save EXR with All La&yers…'),
          item('export-stats', '&Export Statistics…'),
          item('export-trace', 'Export Chrome T&race…'),
          separator,
          { role: 'quit' },
        ],
      },
      {
        label: '&View',
        submenu: [
          item('frame-scene', '&Frame the Scene'),
          item('reset-camera', '&Reset the Camera'),
          item('toggle-projection', 'Perspective or &Orthographic'),
          separator,
          item('toggle-tiles', 'Show or Hide &Tiles'),
          item('toggle-traversal-cost', 'Show or Hide Traversal &Cost'),
          item('toggle-panels', 'Show or Hide &Panels'),
          { role: 'togglefullscreen' },
        ],
      },
      {
        label: '&Render',
        submenu: [
          item('toggle-pause', '&Pause or Resume'),
          item('auto-exposure', 'Auto &Exposure'),
          separator,
          item('compare-traversal', 'Compare with &Stack Traversal'),
          separator,
          item('start-engine', 'Use the &GPU'),
          item('use-cpu', 'Use the &CPU'),
        ],
      },
      { label: '&Help', submenu: [{ role: 'about' }] },
    ]),
  );
}
