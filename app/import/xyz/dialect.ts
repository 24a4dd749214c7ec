// How a table's lines split into cells, and how its cells spell numbers.

export interface Dialect {
  /** A blank stands for any run of blanks and tabs. */
  separator: ' ' | '\t' | ';' | ',' | '|';
  /** Where it is one mark, the other may group thousands. */
  decimalMark: '.' | ',' | 'either';
  /** A spreadsheet took each whole line for one cell, and saved it between quotes. */
  isWrapped?: boolean;
}

export const BLANKS: Dialect = { separator: ' ', decimalMark: 'either' };
export const SEPARATORS: Dialect['separator'][] = ['\t', ';', '|', ' ', ','];

/** A spreadsheet's errors start with a "#" too. */
export const COMMENT = /^\s*(#(?!N\/A|NV\b|[A-Z/0]+[!?])|\/\/)/;

const LONGEST_NUMBER = 64;
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^[-+]?(nan|inf|infinity)$/i;
/**
 * For each decimal mark, a whole part whose thousands are grouped. After a blank, a comma or a point groups none.
 * U+FFFD is what the no-break space and the ’ of Windows-1252 decode to.
 */
const GROUPED = {
  '.': /^(?!.*[^-+\d,].*,)[-+]?[1-9]\d{0,2}((\s+|[,'’\uFFFD])\d{3}|,\d\d(?=,))+(?=\.|$)/,
  ',': /^(?!.*[^-+\d.].*\.)[-+]?[1-9]\d{0,2}((\s+|[.'’\uFFFD])\d{3})+(?=,|$)/,
};

/** Without its blanks and quotes, or the marks with which a spreadsheet keeps it as text. */
export const cellText = (cell: string): string =>
  cell
    .trim()
    .replace(/^=?"(.*)"$|^'(.*?)'?$/s, '$1$2')
    .trim();

function numberWith(mark: '.' | ',', text: string): number | undefined {
  const ungrouped = text.replace(GROUPED[mark], (whole) => whole.replace(/[^-\d]/g, ''));
  if (ungrouped.includes(mark === '.' ? ',' : '.')) return undefined;
  const plain = ungrouped.replace(',', '.');
  return PLAIN.test(plain) ? Number(plain) : undefined;
}

/** What the cell's text means with a decimal point, and with a decimal comma. */
export function readingsOf(text: string): [point?: number, comma?: number] {
  if (text.length > LONGEST_NUMBER) return [];
  if (NOT_FINITE.test(text)) return [NaN, NaN];
  // Typesetting has its own minus, accounting puts it last or writes brackets, and Fortran's exponent is a D.
  const signed = text
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$|^(.*\d)-$/, '-$1$2')
    .replace(/(?<=\d)d(?=[-+]\d+$)/i, 'e');
  return [numberWith('.', signed), numberWith(',', signed)];
}

/** The number in a cell's text, if it holds one. */
export function cellNumber(text: string, { decimalMark }: Dialect): number | undefined {
  const [point, comma] = readingsOf(text);
  if (decimalMark === 'either') return text.includes('.') ? (point ?? comma) : (comma ?? point);
  return decimalMark === '.' ? (point ?? comma) : (comma ?? point);
}

/** The texts of a line's cells, without the empty ones at its end. */
export function cellsOf(line: string, separator: Dialect['separator']): string[] {
  const cell =
    separator === ' ' ? /(?=\S)("[^"]*")*\S*/g : new RegExp(`(?<=^|[${separator}]) *("[^"]*")*[^${separator}]*`, 'g');
  // Between blanks, a comma may follow a number.
  const cells = (line.match(cell) ?? []).map((piece) => cellText(piece.replace(/(?<=\d),$/, '')));
  while (cells.at(-1) === '') cells.pop();
  return cells;
}
