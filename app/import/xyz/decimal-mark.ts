// Tells from a table's cells whether points and commas are decimal marks or group thousands.
import { readingsOf, type Dialect } from './dialect';

export interface MarkReading {
  decimalMark: Dialect['decimalMark'];
  /** A number whose mark may be decimal or may group thousands, if no other cell tells. */
  doubtfulNumber?: string;
  /** A number whose mark groups thousands, if only its column tells. */
  groupedNumber?: string;
}

/** Fewer may have been typed by hand. */
const FEWEST_BARE_NUMBERS = 10;

/**
 * Whether a column has "595" beside "1.010", and no "1010". A program that writes decimals keeps the zeros at their end
 * always or never, so these are whole numbers.
 */
function isGrouped(column: string[]): boolean {
  const bare = new Set(column.filter((cell) => /^-?\d+$/.test(cell)).map(Number));
  const areSmall = [...bare].every((value) => Math.abs(value) < 1000);
  return bare.size >= FEWEST_BARE_NUMBERS && areSmall && column.some((cell) => /[.,]\d\d0$/.test(cell));
}

/** "1.5" and "1,234.5" tell of a decimal point, and "1.234" tells nothing. */
export function markOf(rows: string[][], separator: Dialect['separator']): MarkReading {
  let [points, commas] = [0, 0];
  const doubtful: string[] = [];
  for (const cell of rows.flat().filter((text) => /[.,]/.test(text))) {
    const [point, comma] = readingsOf(cell);
    if (point !== undefined && comma !== undefined) doubtful.push(cell);
    else if (point !== undefined) points++;
    else if (comma !== undefined) commas++;
  }
  if (points > 0 && commas > 0) return { decimalMark: 'either' };
  if (points > 0) return { decimalMark: '.' };
  if (commas > 0) return { decimalMark: ',' };
  const [withPoint, withComma] = ['.', ','].map((mark) => doubtful.find((cell) => cell.includes(mark)));
  if (doubtful.length === 0 || (withPoint && withComma)) return { decimalMark: '.', doubtfulNumber: withComma };
  if (rows[0].some((_, at) => isGrouped(rows.map((row) => row[at] ?? '')))) {
    return { decimalMark: withPoint ? ',' : '.', groupedNumber: doubtful[0] };
  }
  if (withComma) return { decimalMark: ',', doubtfulNumber: withComma };
  // Spreadsheets that group with points separate with neither of these, and scanners often write three decimals.
  return { decimalMark: '.', doubtfulNumber: separator === ',' || separator === ' ' ? undefined : withPoint };
}
