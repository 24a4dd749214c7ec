import { counted } from '../../document/counted';

/** How many lines have some fault, and the first of them, counted from 0. */
export interface LineTally {
  count: number;
  firstLine: number;
}

export function tallyLine(tally: LineTally, line: number): void {
  if (tally.count++ === 0) tally.firstLine = line;
}

export function addTally(total: LineTally, { count, firstLine }: LineTally, linesBefore: number): void {
  if (total.count === 0) total.firstLine = linesBefore + firstLine;
  total.count += count;
}

export const lineList = ({ count, firstLine }: LineTally): string =>
  `line ${(firstLine + 1).toLocaleString('en')}${count > 1 ? ` and ${counted(count - 1, 'other')}` : ''}`;
