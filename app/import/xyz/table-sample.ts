// Finds a table's dialect and its first row, from some of its lines.
import { scannerOf, subText, type TextRange } from '../text/text-file';
import { quote } from '../wording';
import { joinBrokenCells } from './broken-cells';
import { markOf, type MarkReading } from './decimal-mark';
import { COMMENT, SEPARATORS, cellNumber, cellsOf, readingsOf, type Dialect } from './dialect';

export interface TableSample extends Omit<MarkReading, 'decimalMark'> {
  dialect: Dialect;
  /** All the lines above the first row: titles, comments and the header. */
  preamble: string[];
  /** From all over the file, in order. A cell with no number is undefined. */
  rows: (number | undefined)[][];
  /** How many cells most rows have. */
  width: number;
  /** Nearly all rows have that many. */
  isEven: boolean;
  /** The last line of the preamble counts the columns from 0. */
  hasColumnNumbers: boolean;
}

const HEAD_BYTES = 65_536;
/** A scan's first rows may be all black, or all zero. */
const WINDOWS = { count: 8, bytes: 4096, lines: 24 };
const HEAD_ROWS = 200;
/** So many lines are enough to tell the separator. */
const TELLING_LINES = 40;
const LONGEST_LINE = 16_384;
const WRAPPED = /^"[^"]*"\s*$/;
const NUMBER_LIST = /^-?[\d.]+([\s,;]+-?[\d.]+){2}/;
const EVEN_SHARE = 0.9;

const isNumber = (cell: string): boolean => readingsOf(cell).some((value) => value !== undefined);
const isRow = (cells: string[]): boolean => cells.filter(isNumber).length >= 3;

/** The lines of a part of the text, without the last if that is cut. */
function linesAt(text: TextRange, offset: number, size: number): string[] {
  const { bytes } = scannerOf(subText(text, offset, size));
  joinBrokenCells(bytes);
  const lines = bytes.toString('utf8', 0, bytes.length - 1).split(/\r\n|\r|\n/);
  return offset + size < text.range.size ? lines.slice(0, -1) : lines;
}

function laterLines(text: TextRange): string[] {
  const step = 2 * Math.floor(text.range.size / WINDOWS.count / 2);
  if (step < WINDOWS.bytes) return [];
  return Array.from({ length: WINDOWS.count - 1 }, (_, at) =>
    linesAt(text, (at + 1) * step, WINDOWS.bytes).slice(1, WINDOWS.lines),
  ).flat();
}

const mayBeRow = (line: string): boolean => line.length < LONGEST_LINE && !COMMENT.test(line) && /\d/.test(line);

function commonest(values: number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || b - a).at(0)?.[0] ?? 0;
}

/** The best separator gives the most rows of one width, and then leaves the fewest words. */
function bestSeparator(lines: string[]): Dialect['separator'] | undefined {
  const tried = SEPARATORS.map((separator) => {
    const rows = lines.map((line) => cellsOf(line, separator)).filter(isRow);
    const width = commonest(rows.map(({ length }) => length));
    const words = rows.flat().filter((cell) => cell !== '' && !isNumber(cell)).length;
    return { separator, rows: rows.length, even: rows.filter(({ length }) => length === width).length, words };
  });
  const [best] = tried.sort((a, b) => b.rows + b.even - a.rows - a.even || a.words - b.words);
  // Prose has a line with three numbers now and then.
  return best.rows > 0 && 2 * best.rows >= lines.length - 1 ? best.separator : undefined;
}

/** pandas numbers the columns that have no names. */
function isColumnNumbers(cells: string[], next: string[] = []): boolean {
  const isCounting = cells.filter((cell) => cell !== '').every((cell, at) => cell === String(at));
  return isCounting && next.some((cell) => /[.,]/.test(cell));
}

/** Null for a text that is no table of numbers. */
export function sampleTable(text: TextRange): TableSample | null {
  const written = linesAt(text, 0, HEAD_BYTES);
  const isWrapped = 2 * written.filter((line) => WRAPPED.test(line)).length > written.filter(mayBeRow).length;
  const unwrapped = (line: string): string => (isWrapped ? line.replaceAll('"', ' ') : line);
  const head = written.map(unwrapped);
  const later = laterLines(text).map(unwrapped).filter(mayBeRow);
  const candidates = head.filter(mayBeRow);
  const spread = [...candidates, ...later].filter((line) => /\d\D+\d/.test(line));
  const step = Math.ceil(spread.length / TELLING_LINES);
  const separator = bestSeparator(spread.reverse().filter((_, at) => at % step === 0));
  if (!separator) return null;

  const split = (line: string): string[] => (mayBeRow(line) ? cellsOf(line, separator) : []);
  const headStep = Math.ceil(candidates.length / HEAD_ROWS);
  const usual = [...candidates.filter((_, at) => at % headStep === 0), ...later].map(split).filter(isRow);
  const width = commonest(usual.map(({ length }) => length));
  const numbers = commonest(usual.map((cells) => cells.filter(isNumber).length));
  // A title may hold a date, so a row that is unlike the rest counts only if it has numbers alone.
  const startsTable = (cells: string[]): boolean =>
    isRow(cells) && (cells.every(isNumber) || cells.filter(isNumber).length === numbers);
  let first = head.findIndex((line) => startsTable(split(line)));
  if (first < 0) return null;
  // A first row with a faulty cell is to be reported, and is no title.
  const isFaultyRow = (cells: string[]): boolean =>
    cells.length >= width - 1 && cells.filter(isNumber).length >= Math.max(2, numbers / 2);
  while (first > 0 && isFaultyRow(split(head[first - 1]))) first--;
  const hasColumnNumbers = separator !== ' ' && isColumnNumbers(split(head[first]), split(head[first + 1] ?? ''));
  if (hasColumnNumbers) first++;

  const rest = head.slice(first + HEAD_ROWS).filter((_, at) => at % (4 * headStep) === 0);
  const cells = [...head.slice(first, first + HEAD_ROWS), ...rest, ...later].map(split).filter(isRow);
  if (cells.length > 0 && cells.every((row) => NUMBER_LIST.test(row[0]) && !isNumber(row[0]))) {
    throw new Error(
      `its lines have more than one kind of separator, as in ${quote(head[first])}; save it with just one`,
    );
  }
  const { decimalMark, ...examples } = markOf(cells, separator);
  const dialect = { separator, decimalMark, isWrapped };
  return {
    ...{ dialect, width, ...examples, hasColumnNumbers },
    preamble: head.slice(0, first),
    rows: cells.map((row) => row.map((cell) => cellNumber(cell, dialect))),
    isEven: cells.filter(({ length }) => length === width).length >= EVEN_SHARE * cells.length,
  };
}
