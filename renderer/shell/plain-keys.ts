import { COMMANDS, PLAIN_KEYS } from '../../app/protocol/commands';
import { STATISTICS_KEY, statisticsToggled } from '../store/drawer-store';
import { run } from '../store/window-store';

/** Runs the shortcuts that have no modifier, unless the focused control has a use for the key. */
export function listenForPlainKeys(): void {
  // A click leaves the focus where it was, or Space would press that button again and not pause.
  window.addEventListener('mousedown', (event) => {
    if (event.target instanceof Element && event.target.closest('button')) event.preventDefault();
  });
  window.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    // An open list takes letters to jump to its items.
    if (event.target instanceof Element && event.target.closest('select:open')) return;
    if (event.key === ' ' && event.target instanceof Element && event.target.matches('button, select')) return;
    const key = event.key === ' ' ? 'space' : event.key.toLowerCase();
    const command = COMMANDS.find((name) => PLAIN_KEYS[name]?.toLowerCase() === key);
    if (!command && key !== STATISTICS_KEY.toLowerCase()) return;
    event.preventDefault();
    if (command) run(command);
    else statisticsToggled();
  });
}
