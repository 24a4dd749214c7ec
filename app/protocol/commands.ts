/** What the user can ask for. The menus, the toolbar and the keys all name these, and main carries them out. */
export const COMMANDS = [
  'open-model',
  'open-environment',
  'reset-environment',
  'cancel-load',
  'save-image',
  'toggle-pause',
  'auto-exposure',
  'frame-scene',
  'reset-camera',
  'toggle-panels',
  'start-engine',
] as const;

export type Command = (typeof COMMANDS)[number];

/** Shortcuts with no modifier, by accelerator name. The page handles these, since a focused control comes first. */
export const PLAIN_KEYS: Partial<Record<Command, string>> = {
  'cancel-load': 'Escape',
  'toggle-pause': 'Space',
  'auto-exposure': 'E',
  'frame-scene': 'F',
  'reset-camera': 'Home',
  'toggle-panels': 'N',
};
