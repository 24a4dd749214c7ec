// Which drag does what, as in the programs that artists come from.
import type { Preferences } from '../../app/protocol/preferences';

export type Motion = 'orbit' | 'pan' | 'zoom' | 'turn-light';

export interface Binding {
  motion: Motion;
  button: 'left' | 'middle' | 'right';
  /** Joined by "+", in the order Ctrl, Alt, Shift. */
  keys: string;
}

export const NAVIGATION_LABELS: Record<Preferences['navigation'], string> = {
  tessera: 'Tessera',
  blender: 'Blender',
  maya: 'Maya',
  keyshot: 'KeyShot',
};

const bind = (motion: Motion, button: Binding['button'], keys = ''): Binding => ({ motion, button, keys });

/** The first of each motion is the usual one. Each can orbit and pan with one button, for a trackpad or a pen. */
const BINDINGS: Record<Preferences['navigation'], Binding[]> = {
  tessera: [
    bind('orbit', 'left'),
    bind('pan', 'right'),
    bind('pan', 'middle'),
    bind('pan', 'left', 'Shift'),
    bind('zoom', 'right', 'Alt'),
  ],
  blender: [
    ...[bind('orbit', 'middle'), bind('pan', 'middle', 'Shift'), bind('zoom', 'middle', 'Ctrl')],
    ...[bind('orbit', 'left', 'Alt'), bind('pan', 'left', 'Alt+Shift'), bind('zoom', 'left', 'Ctrl+Alt')],
  ],
  maya: [
    bind('orbit', 'left', 'Alt'),
    bind('pan', 'middle', 'Alt'),
    bind('zoom', 'right', 'Alt'),
    bind('pan', 'left', 'Alt+Shift'),
  ],
  keyshot: [bind('orbit', 'left'), bind('pan', 'middle'), bind('zoom', 'right', 'Alt'), bind('pan', 'left', 'Shift')],
};

export const bindingsOf = (navigation: Preferences['navigation']): Binding[] => [
  ...BINDINGS[navigation],
  bind('turn-light', 'left', 'Ctrl'),
];

type Press = Pick<PointerEvent, 'button' | 'ctrlKey' | 'altKey' | 'shiftKey'>;

export function motionOf(
  navigation: Preferences['navigation'],
  { button, ctrlKey, altKey, shiftKey }: Press,
): Motion | undefined {
  const keys = [ctrlKey && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean).join('+');
  return bindingsOf(navigation).find(
    (binding) => binding.keys === keys && binding.button === ['left', 'middle', 'right'][button],
  )?.motion;
}

/** Such as "Shift+middle-drag". */
export function wordsFor({ button, keys }: Binding): string {
  const words = [keys, button === 'left' ? 'drag' : `${button}-drag`].filter(Boolean).join('+');
  return words[0].toUpperCase() + words.slice(1);
}
