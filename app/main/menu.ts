import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { plainText } from '../document/plain-text';
import { keyOf, LABELS, MENU_KEYS, type AnyCommand } from '../protocol/commands';
import type { MainStore } from './store';
import { watch } from './watch';

type Entry = AnyCommand | '-' | MenuItemConstructorOptions;

export interface MenuActions {
  run: (command: AnyCommand) => void;
  open: (path: string) => void;
}

const OBJECT_ENTRIES: Entry[] = [
  'duplicate',
  'delete',
  'reset-pose',
  '-',
  'hide',
  'isolate',
  'show-all',
  '-',
  'copy-material',
  'paste-material',
];

function itemsOf(entries: Entry[], run: MenuActions['run']): MenuItemConstructorOptions[] {
  return entries.map((entry) => {
    if (entry === '-') return { type: 'separator' };
    if (typeof entry !== 'string') return entry;
    const accelerator = keyOf(entry)?.replace('Ctrl', 'CmdOrCtrl');
    return {
      id: entry,
      label: LABELS[entry],
      accelerator,
      registerAccelerator: entry in MENU_KEYS,
      click: () => run(entry),
    };
  });
}

function menuOf(recentFiles: string[], { run, open }: MenuActions): Menu {
  const submenu = (label: string, ...entries: Entry[]) => ({ label, submenu: itemsOf(entries, run) });
  const recent = recentFiles.map((path, index) => ({
    id: `recent-${index}`,
    label: plainText(path).replaceAll('&', '&&'),
    click: () => open(path),
  }));
  return Menu.buildFromTemplate([
    submenu(
      '&File',
      ...([
        'open-model',
        'open-folder',
        { ...submenu('Open &Recent', ...recent), enabled: recent.length > 0 },
      ] as const),
      ...(['add-model', 'open-environment', 'reset-environment', 'reload', 'cancel-load', '-'] as const),
      ...(['save-project', 'save-project-as', 'recover-work', '-'] as const),
      ...(['show-export', 'export-glb', 'copy-image', 'save-image', 'save-layers', '-'] as const),
      ...(['export-stats', 'export-trace', '-', { role: 'quit' }] as const),
    ),
    submenu(
      '&Edit',
      'undo',
      'redo',
      '-',
      'select-all',
      'select-none',
      'find',
      '-',
      ...OBJECT_ENTRIES,
      '-',
      'drop-stray-edits',
    ),
    submenu(
      '&Tools',
      ...(['tool-select', 'tool-move', 'tool-rotate', 'tool-scale', '-'] as const),
      ...(['tool-turn-light', 'tool-highlight', 'tool-focus', '-', 'tool-probe', 'tool-region'] as const),
    ),
    submenu(
      '&Camera',
      ...(['frame-selection', 'frame-scene', 'reset-camera', 'toggle-projection', 'toggle-fly', '-'] as const),
      ...(['view-front', 'view-back', 'view-right', 'view-left', 'view-top', 'view-bottom', '-', 'save-view'] as const),
    ),
    submenu(
      '&View',
      ...([
        'toggle-clay',
        'toggle-references',
        'toggle-false-color',
        'toggle-histogram',
        'take-snapshot',
        '-',
      ] as const),
      ...([
        'toggle-tiles',
        'toggle-traversal-cost',
        'toggle-statistics',
        '-',
        'toggle-panels',
        { role: 'togglefullscreen' },
      ] as const),
    ),
    submenu(
      '&Render',
      'toggle-pause',
      'toggle-playback',
      'auto-exposure',
      '-',
      'compare-traversal',
      '-',
      'start-engine',
      'use-cpu',
    ),
    submenu('&Help', 'show-shortcuts', '-', 'copy-diagnostics', 'show-log', '-', { role: 'about' }),
  ]);
}

export function installMenu(store: MainStore, actions: MenuActions): void {
  const install = (recentFiles: string[]) => Menu.setApplicationMenu(menuOf(recentFiles, actions));
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  install(store.getState().recentFiles);
  watch(store, ({ recentFiles }) => recentFiles, install);
}

export function showObjectMenu(run: MenuActions['run']): void {
  Menu.buildFromTemplate(itemsOf(['frame-selection', '-', ...OBJECT_ENTRIES], run)).popup();
}
