// The memory plan, in plain words.
import type { LargeItem, MemoryStats } from '../../app/document/stats';
import { formatMegabytes, formatPercent } from '../format';
import { USES } from './memory-uses';

const LIST = new Intl.ListFormat('en-GB');

/** What the tracer has given up to stay in the budget. Empty while it has all that it wants. */
export function memoryNotes(memory: MemoryStats): string[] {
  const notes = [];
  if (memory.usableBytes < memory.budgetBytes) {
    notes.push(`Other programs hold memory: only ${formatMegabytes(memory.usableBytes)} of the budget can be used.`);
  }
  if (memory.hostBytes > 0) {
    const moved = memory.uses.filter(({ hostBytes }) => hostBytes > 0).map(({ use }) => USES[use].label.toLowerCase());
    notes.push(`${formatMegabytes(memory.hostBytes)} of ${LIST.format(moved)} moved to the host's memory.`);
  }
  if (memory.compactLayout) {
    notes.push('Triangles are in the compact layout, which is slower to trace.');
  }
  if (memory.poolPaths < memory.preferredPoolPaths) {
    const share = Math.min(Math.max(memory.poolPaths / memory.preferredPoolPaths, 0.01), 0.99);
    notes.push(`The pool of paths has shrunk to ${formatPercent(share)}.`);
  }
  if (memory.previewFilterDropped) {
    notes.push('There is no room for the preview filter, so a moving view is noisy.');
  }
  return notes;
}

/** Such as "0–2, 5". */
function runsOf(flags: boolean[]): string {
  const firsts = [...flags.keys()].filter((at) => flags[at] && !flags[at - 1]);
  const lasts = [...flags.keys()].filter((at) => flags[at] && !flags[at + 1]);
  return firsts.map((first, run) => (first === lasts[run] ? first : `${first}–${lasts[run]}`)).join(', ');
}

export function whereItLives({ deviceBytes, hostBytes, levelsOnHost }: LargeItem): string {
  if (hostBytes === 0) return 'Device';
  const levels = levelsOnHost.filter(Boolean).length;
  if (levels === 0 || levels === levelsOnHost.length) return deviceBytes === 0 || levels > 0 ? 'Host' : 'Partly host';
  return `${levels === 1 ? 'Level' : 'Levels'} ${runsOf(levelsOnHost)} on the host`;
}
