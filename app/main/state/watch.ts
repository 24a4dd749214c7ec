import { isDeepStrictEqual } from 'node:util';
import type { StoreApi } from 'zustand/vanilla';

/** Calls `listener` whenever the selected part of the state differs from what it was. Returns its undoing. */
export function watch<State, Part>(
  store: StoreApi<State>,
  select: (state: State) => Part,
  listener: (part: Part) => void,
): () => void {
  let last = select(store.getState());
  return store.subscribe((state) => {
    const part = select(state);
    if (isDeepStrictEqual(part, last)) return;
    last = part;
    listener(part);
  });
}

/** Resolves as soon as the state passes `test`, or rejects when `signal` aborts. */
export async function until<State>(
  store: StoreApi<State>,
  test: (state: State) => boolean,
  signal?: AbortSignal,
): Promise<void> {
  while (!signal?.aborted && !test(store.getState())) {
    await new Promise<void>((resolve) => {
      const wake = () => {
        unsubscribe();
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const unsubscribe = store.subscribe(wake);
      signal?.addEventListener('abort', wake);
    });
  }
  signal?.throwIfAborted();
}
