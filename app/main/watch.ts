import { isDeepStrictEqual } from 'node:util';
import type { StoreApi } from 'zustand/vanilla';

/** Calls `listener` whenever the selected part of the state differs from what it was. */
export function watch<State, Part>(
  store: StoreApi<State>,
  select: (state: State) => Part,
  listener: (part: Part) => void,
): void {
  let last = select(store.getState());
  store.subscribe((state) => {
    const part = select(state);
    if (isDeepStrictEqual(part, last)) return;
    last = part;
    listener(part);
  });
}
