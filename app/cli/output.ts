// Results go to stdout, and all else to stderr.
import { plainText } from '../document/plain-text';

export function printNote(text: string): void {
  process.stderr.write(`${plainText(text)}\n`);
}

export function printWarning(text: string): void {
  printNote(`warning: ${text}`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Numbers, and dashes in their place, line up on the right, and text on the left. */
export function printTable(rows: (string | number)[][]): void {
  const texts = rows.map((row) => row.map((cell) => plainText(cell.toLocaleString('en'))));
  const columns = rows[0].map((_, column) => ({
    width: Math.max(...texts.map((row) => row[column].length)),
    numeric: rows.every((row, index) => index === 0 || typeof row[column] === 'number' || row[column] === '-'),
  }));
  for (const row of texts) {
    const cells = columns.map(({ width, numeric }, at) => (numeric ? row[at].padStart(width) : row[at].padEnd(width)));
    process.stdout.write(`${cells.join('  ').trimEnd()}\n`);
  }
}
