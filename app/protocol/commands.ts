/** What the user can ask for. The menus, the toolbar and the keys all name these, and main carries them out. */
export const COMMANDS = [
  'open-model',
  'open-folder',
  'add-model',
  'open-environment',
  'reset-environment',
  'cancel-load',
  'save-image',
  'save-layers',
  'toggle-pause',
  'auto-exposure',
  'frame-scene',
  'reset-camera',
  'toggle-projection',
  'toggle-panels',
  'toggle-tiles',
  'toggle-traversal-cost',
  'export-stats',
  'export-trace',
  // Asked for again, it cancels.
  'compare-traversal',
  // Starts a stopped engine, or takes one that `use-cpu` chose back to the GPU.
  'start-engine',
  'use-cpu',
] as const;

export type Command = (typeof COMMANDS)[number];

/** Shortcuts with a modifier, which the menu handles. */
export const MENU_KEYS: Partial<Record<Command, string>> = {
  'open-model': 'Ctrl+O',
  'open-folder': 'Ctrl+Shift+O',
  'add-model': 'Ctrl+Shift+A',
  'open-environment': 'Ctrl+L',
  'reset-environment': 'Ctrl+Shift+L',
  'save-image': 'Ctrl+S',
  'save-layers': 'Ctrl+Shift+S',
};

/** Shortcuts with no modifier, by accelerator name. The page handles these, since a focused control comes first. */
export const PLAIN_KEYS: Partial<Record<Command, string>> = {
  'cancel-load': 'Escape',
  'toggle-pause': 'Space',
  'auto-exposure': 'E',
  'frame-scene': 'F',
  'reset-camera': 'Home',
  'toggle-projection': 'O',
  'toggle-panels': 'N',
};
