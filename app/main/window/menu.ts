import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { plainText } from '../../document/plain-text';
import { keyOf, LABELS, MENU_KEYS, type AnyCommand } from '../../protocol/commands';
import { MOST_REMEMBERED } from '../projects/remembered-workspace';
import type { MainStore } from '../state/store';
import { watch } from '../state/watch';

type Entry = AnyCommand | 'recent' | Item;
type Run = (command: AnyCommand) => void;

const OBJECT_GROUPS: AnyCommand[][] = [
  ['duplicate', 'delete', 'reset-pose'],
  ['hide', 'isolate', 'show-all'],
  ['copy-material', 'paste-material'],
];

const MENUS: Record<string, Entry[][]> = {
  '&File': [
    [
      'open-model',
      'open-folder',
      'recent',
      'add-model',
      'open-environment',
      'reset-environment',
      'reload',
      'cancel-load',
    ],
    ['save-project', 'save-project-as', 'recover-work'],
    ['show-export', 'export-glb', 'copy-image', 'save-image', 'save-layers'],
    ['export-stats', 'export-trace'],
    [{ role: 'quit' }],
  ],
  '&Edit': [['undo', 'redo'], ['select-all', 'select-none', 'find'], ...OBJECT_GROUPS, ['drop-stray-edits']],
  '&Tools': [
    ['tool-select', 'tool-move', 'tool-rotate', 'tool-scale'],
    ['tool-turn-light', 'tool-highlight', 'tool-focus'],
    ['tool-probe', 'tool-region'],
  ],
  '&Camera': [
    ['frame-selection', 'frame-scene', 'reset-camera', 'toggle-projection', 'toggle-fly'],
    ['view-front', 'view-back', 'view-right', 'view-left', 'view-top', 'view-bottom'],
    ['save-view'],
  ],
  '&View': [
    ['toggle-clay', 'toggle-references', 'toggle-false-color', 'toggle-histogram', 'take-snapshot'],
    ['toggle-tiles', 'toggle-traversal-cost', 'toggle-statistics'],
    ['toggle-panels', { role: 'togglefullscreen' }],
  ],
  '&Render': [['toggle-pause', 'toggle-playback', 'auto-exposure'], ['compare-traversal'], ['start-engine', 'use-cpu']],
  '&Help': [['show-shortcuts'], ['copy-diagnostics', 'show-log'], [{ role: 'about' }]],
};

function commandItem(command: AnyCommand, run: Run): Item {
  const accelerator = keyOf(command)?.replace('Ctrl', 'CmdOrCtrl');
  const registerAccelerator = command in MENU_KEYS;
  return { id: command, label: LABELS[command], accelerator, registerAccelerator, click: () => run(command) };
}

const withSeparators = (groups: Item[][]): Item[] =>
  groups.flatMap((items, at): Item[] => (at === 0 ? items : [{ type: 'separator' }, ...items]));

function showRecentFiles(menu: Menu, paths: string[]): void {
  const recent = menu.getMenuItemById('recent')!;
  recent.enabled = paths.length > 0;
  for (const [at, item] of recent.submenu!.items.entries()) {
    item.visible = at < paths.length;
    item.label = plainText(paths[at] ?? '').replaceAll('&', '&&');
  }
  // A desktop that draws the menu itself has a copy, which this renews.
  Menu.setApplicationMenu(menu);
}

/** Electron never frees a menu bar, so there is one for the whole run, with a place for each recent file. */
export function installMenu(store: MainStore, { run, open }: { run: Run; open: (path: string) => void }): void {
  const places = Array.from({ length: MOST_REMEMBERED }, (_, at) => ({
    ...{ id: `recent-${at}`, label: '' },
    click: () => open(store.getState().recentFiles[at]),
  }));
  function itemOf(entry: Entry): Item {
    if (entry === 'recent') return { id: entry, label: 'Open &Recent', submenu: places };
    return typeof entry === 'string' ? commandItem(entry, run) : entry;
  }
  const menu = Menu.buildFromTemplate(
    Object.entries(MENUS).map(([label, groups]) => ({
      label,
      submenu: withSeparators(groups.map((entries) => entries.map(itemOf))),
    })),
  );
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
  showRecentFiles(menu, store.getState().recentFiles);
  watch(
    store,
    ({ recentFiles }) => recentFiles,
    (paths) => showRecentFiles(menu, paths),
  );
}

export function showObjectMenu(run: Run): void {
  const groups: AnyCommand[][] = [['frame-selection'], ...OBJECT_GROUPS];
  Menu.buildFromTemplate(
    withSeparators(groups.map((group) => group.map((command) => commandItem(command, run)))),
  ).popup();
}
