// Pictures to compare. Main keeps the document that each was taken of.
import { create } from 'zustand';
import { drawPicture } from '../viewport/picture';

export interface Snapshot {
  id: number;
  name: string;
  picture: OffscreenCanvas;
}

interface SnapshotState {
  snapshots: Snapshot[];
  mode: 'off' | 'wipe' | 'difference';
  /** Ids. With no B, it is the live image. */
  a: number | null;
  b: number | null;
  /** Where A ends, as a share of the width. */
  wipe: number;
}

/** The oldest makes way. */
const MOST_SNAPSHOTS = 12;

export const useSnapshots = create<SnapshotState>(() => ({ snapshots: [], mode: 'off', a: null, b: null, wipe: 0.5 }));

let lastId = 0;

function keep(snapshots: Snapshot[]): void {
  const has = (id: number | null) => snapshots.some((snapshot) => snapshot.id === id);
  useSnapshots.setState(({ a, b, mode }) => ({
    ...{ snapshots, a: has(a) ? a : (snapshots.at(-1)?.id ?? null), b: has(b) ? b : null },
    mode: snapshots.length > 0 ? mode : 'off',
  }));
}

export function takeSnapshot(): void {
  const picture = drawPicture();
  if (!picture) return;
  const id = ++lastId;
  void window.tessera.keepLook(id);
  useSnapshots.setState({ a: id });
  keep([...useSnapshots.getState().snapshots, { id, name: `Snapshot ${id}`, picture }].slice(-MOST_SNAPSHOTS));
}

export function removeSnapshot(id: number): void {
  keep(useSnapshots.getState().snapshots.filter((snapshot) => snapshot.id !== id));
}
