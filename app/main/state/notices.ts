import { messageOf } from '../../protocol/rpc';
import type { Notice } from '../../protocol/window-state';
import type { MainStore } from './store';

/** More would cover the image. */
const MAX_NOTICES = 3;

let nextId = 0;

/** Replaces a notice of the same title, and returns the new one's id. */
export function notify(
  store: MainStore,
  kind: Notice['kind'],
  title: string,
  detail: string,
  buttons?: Pick<Notice, 'missingOf' | 'offers'>,
): number {
  const notice = { id: nextId++, kind, title, detail, ...buttons };
  store.setState(({ notices }) => ({
    notices: [...notices.filter((old) => old.title !== title), notice].slice(-MAX_NOTICES),
  }));
  return notice.id;
}

export function dismissNotice(store: MainStore, id: number): void {
  store.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** A failure becomes a notice with this title. */
export async function orNotice(store: MainStore, title: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify(store, 'error', title, messageOf(error));
  }
}

export function dismissTitled(store: MainStore, title: string): void {
  store.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.title !== title) }));
}
