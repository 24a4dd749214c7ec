const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** Tells main where one step of undo ends and the next begins: at each press of a key or a button. */
export function markUndoSteps(): void {
  const listen = <Type extends keyof WindowEventMap>(type: Type, begins: (event: WindowEventMap[Type]) => boolean) =>
    window.addEventListener(type, (event) => void (begins(event) && window.tessera.beginStep(undefined)), {
      capture: true,
    });
  listen('pointerdown', () => true);
  listen('drop', () => true);
  listen('keydown', ({ repeat, key }) => !repeat && !MODIFIERS.includes(key));
  // A press may first end the typing in a field, which is a step of its own.
  listen('click', ({ target }) => target instanceof Element && target.closest('button') !== null);
  listen('input', ({ target }) => target instanceof HTMLSelectElement);
}
