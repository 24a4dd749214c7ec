// A spreadsheet's cell may hold line breaks, and is then saved between quotes.
import { Byte } from '../text/bytes';

/** A vertical tab, which counts as a blank. */
const JOINT = '\v';
const BROKEN_CELL = /(?<=^|[,;\t|])"(?:[^"\r\n]|""){0,1024}[\r\n](?:[^"]|""){0,4096}"(?=[,;\t|]|$)/gm;

/** Puts each row on one line, in place. A row that lies across two pieces of the file stays broken, and is reported. */
export function joinBrokenCells(bytes: Buffer): void {
  if (!bytes.includes(Byte.Quote)) return;
  for (const { 0: cell, index } of bytes.toString('latin1').matchAll(BROKEN_CELL)) {
    bytes.write(
      cell.replace(/\r\n|\r|\n/g, (end) => JOINT.padEnd(end.length)),
      index,
      'latin1',
    );
  }
}

/** How many lines of the file these joined ones were. */
export const linesBeforeJoining = (lines: string[]): number =>
  lines.reduce((count, line) => count + line.split(JOINT).length, 0);
