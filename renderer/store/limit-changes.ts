// Moving memory can take seconds, so a change of limits goes to main once its control rests, and one at a time.
import { create } from 'zustand';
import type { UserLimits } from '../../app/protocol/window-state';
import { useWindowState } from './window-store';

const REST_MS = 200;

/** What the controls show until main has answered. After a refusal, they then go back. */
export const usePendingLimits = create<Partial<UserLimits>>(() => ({}));

let unsent: Partial<UserLimits> | null = null;
let resting: ReturnType<typeof setTimeout> | undefined;
let isSending = false;

async function send(): Promise<void> {
  if (!unsent || resting || isSending) return;
  const change = unsent;
  unsent = null;
  isSending = true;
  try {
    await window.tessera.changeLimits(change);
  } finally {
    isSending = false;
    usePendingLimits.setState(unsent ?? {}, true);
    void send();
  }
}

export function limitsChanged(change: Partial<UserLimits>): void {
  usePendingLimits.setState(change);
  unsent = { ...unsent, ...change };
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = undefined;
    void send();
  }, REST_MS);
}

export function useLimits(): UserLimits {
  return { ...useWindowState((state) => state.limits), ...usePendingLimits() };
}
