import { PLAIN_KEYS, type AnyCommand } from '../../app/protocol/commands';
import { carryOut } from './commands';

const COMMANDS_BY_KEY = new Map<string, AnyCommand>([
  ...Object.entries(PLAIN_KEYS).map(([command, key]) => [key.toLowerCase(), command as AnyCommand] as const),
  ['ctrl+y', 'redo'],
  ['shift+?', 'show-shortcuts'],
]);
const REPEATING: AnyCommand[] = ['undo', 'redo'];

function acceleratorOf({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  // On some layouts a digit takes Shift.
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const name = digit ?? (key === ' ' ? 'space' : key.toLowerCase());
  return `${ctrlKey || metaKey ? 'ctrl+' : ''}${shiftKey && !digit ? 'shift+' : ''}${name}`;
}

function isForControl({ target, key }: KeyboardEvent, command: AnyCommand): boolean {
  if (!(target instanceof Element)) return false;
  // An open list takes letters to jump to its items.
  if (target.matches('input:not([type=color])') || target.closest('select:open, dialog')) return true;
  if (command === 'copy-material') return getSelection()?.isCollapsed === false;
  return key === ' ' && target.matches('button, select, input');
}

/** Runs the shortcuts that the menu leaves to the page, unless the focused control has a use for the key. */
export function listenForPlainKeys(): void {
  // A click leaves the focus where it was, or Space would press that button again and not pause.
  window.addEventListener('mousedown', (event) => {
    if (!(event.target instanceof Element) || !event.target.closest('button:not([draggable=true])')) return;
    event.preventDefault();
    // What was being typed must count before the button does.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  });
  window.addEventListener('keydown', (event) => {
    const command = COMMANDS_BY_KEY.get(acceleratorOf(event));
    if (!command || event.defaultPrevented || event.altKey || isForControl(event, command)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.includes(command)) carryOut(command);
  });
}
