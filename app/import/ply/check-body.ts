// Lists and text have no fixed size, so a header does not tell how long its file must be. A quick pass that stores
// nothing does.
import { counted } from '../../document/counted';
import { subRange, type FileRange } from '../files/file-range';
import { mostLines } from '../text/line-count';
import { TELLING_ZEROS, endsInZeros, hasZeroTail, writtenSize } from '../text/zero-tail';
import type { Element, Header } from './header';
import { HARMLESS_EXTRA_BYTES, readBinaryRows } from './read-body';
import { RowReader, type Target } from './row-reader';

/** One row may hold all of a mesh's strips, so a long one is judged by its end. */
const LONGEST_JUDGED_ROW = 4096;

function checkText(range: FileRange, { elements, lines }: Header): void {
  const promised = elements.reduce((sum, { count, properties }) => sum + (properties.length > 0 ? count : 0), lines);
  const held = mostLines(range);
  if (held >= promised) return;
  if (hasZeroTail(range)) throw endsInZeros();
  throw new Error(
    `it is cut short: its header promises ${counted(promised, 'line')}, and there are only ${held.toLocaleString('en')}`,
  );
}

function checkBinary(body: FileRange, { elements, format }: Header, needed: Element[]): void {
  const readers = elements.map((element) => new RowReader(element, new Map<string, Target>(), format));
  const ends = readBinaryRows(body, readers);
  const written = writtenSize(body);
  const endsInBlankRow = ends.some(
    ({ end, lastRowBytes }, index) =>
      needed.includes(elements[index]) && end - Math.min(lastRowBytes, LONGEST_JUDGED_ROW) >= written,
  );
  // Zeros read as empty lists, which leave bytes over. One last row of zeros that fits may be meant.
  const extra = body.size - (ends.at(-1)?.end ?? 0);
  if (endsInBlankRow && (extra > HARMLESS_EXTRA_BYTES || body.size - written >= TELLING_ZEROS)) throw endsInZeros();
}

/** Refuses a file that is cut short, or in which zeros stand for the last rows of a `needed` element. */
export function checkBody(file: FileRange, header: Header, needed: Element[]): void {
  if (header.format === 'ascii') checkText(file, header);
  else checkBinary(subRange(file, header.bytes), header, needed);
}
