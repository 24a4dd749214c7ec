import { MIB } from '../format';

/** The budgets that the slider stops at, in whole MB: its two ends, and four round ones for each doubling between. */
export function budgetStops(leastBytes: number, totalBytes: number): number[] {
  const most = Math.floor(totalBytes / MIB);
  const stops = [];
  for (let stop = Math.ceil(leastBytes / MIB); stop < most;) {
    stops.push(stop);
    const step = Math.max(2 ** Math.floor(Math.log2(stop)) / 4, 1);
    stop += step - (stop % step);
  }
  return [...stops, most];
}
