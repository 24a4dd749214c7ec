import { Byte } from '../text/bytes';
import { isLineEnd, type Scanner } from '../text/scanner';
import { COMMENT, cellNumber, cellText, type Dialect } from './dialect';

/** Of those that a spreadsheet shows in place of a number. */
const LONGEST_ERROR = 12;

/** Walks the cells of a table's lines. Only a number that is spelled in an unusual way is made a string. */
export class CellReader {
  private readonly separator: Byte;
  private readonly isBlanks: boolean;
  private readonly takesDecimalComma: boolean;

  constructor(
    private readonly scanner: Scanner,
    private readonly dialect: Dialect,
  ) {
    this.separator = scanner.separator = dialect.separator.charCodeAt(0);
    this.isBlanks = dialect.separator === ' ';
    this.takesDecimalComma = scanner.takesDecimalComma = dialect.decimalMark !== '.' && dialect.separator !== ',';
    scanner.takesDecimalPoint = dialect.decimalMark !== ',';
    if (!dialect.isWrapped) return;
    const { bytes } = scanner;
    for (let at = 0; at < scanner.end; at++) if (bytes[at] === Byte.Quote) bytes[at] = Byte.Space;
  }

  /** Moves past blanks, and gives the byte there. */
  peek(): Byte {
    const { scanner, separator, isBlanks } = this;
    const { bytes } = scanner;
    let { at } = scanner;
    let byte = bytes[at];
    while (byte <= Byte.Space && !isLineEnd(byte) && (isBlanks || byte !== separator)) byte = bytes[++at];
    scanner.at = at;
    return byte;
  }

  /** Whether the rest of the line has only empty cells, or a comment. It does not move. */
  isRestEmpty(): boolean {
    const { bytes } = this.scanner;
    let { at } = this.scanner;
    while (
      !isLineEnd(bytes[at]) &&
      (bytes[at] <= Byte.Space || bytes[at] === this.separator || bytes[at] === Byte.Quote)
    )
      at++;
    if (bytes[at] !== Byte.Hash && bytes[at] !== Byte.Slash) return isLineEnd(bytes[at]);
    return COMMENT.test(bytes.toString('latin1', at, at + LONGEST_ERROR));
  }

  /** Reads the next cell into `target`, and says whether it held a number. */
  read(target: Float64Array, offset: number): boolean {
    const { scanner } = this;
    const first = this.peek();
    const start = scanner.at;
    if (first !== this.separator && first !== Byte.Backslash) {
      const isRead = first === Byte.Quote ? this.readQuoted(target, offset) : scanner.numbers(target, offset, 1) === 1;
      if (isRead && this.leaveCell()) return true;
    }
    scanner.at = start;
    const end = this.skip();
    const value =
      end > start ? cellNumber(cellText(scanner.bytes.toString('utf8', start, end)), this.dialect) : undefined;
    target[offset] = value ?? NaN;
    return value !== undefined;
  }

  /** Moves past the next cell, and gives its end. */
  skip(): number {
    const { scanner, separator, isBlanks } = this;
    const { bytes } = scanner;
    this.peek();
    let { at } = scanner;
    while (bytes[at] === Byte.Quote) {
      for (at++; bytes[at] !== Byte.Quote && !isLineEnd(bytes[at]);) at++;
      if (bytes[at] === Byte.Quote) at++;
    }
    while (isBlanks ? bytes[at] > Byte.Space : bytes[at] !== separator && !isLineEnd(bytes[at])) at++;
    scanner.at = bytes[at] === separator ? at + 1 : at;
    return at;
  }

  /** Between quotes, a comma is no separator. */
  private readQuoted(target: Float64Array, offset: number): boolean {
    const { scanner } = this;
    scanner.at++;
    scanner.separator = Byte.Quote;
    scanner.takesDecimalComma = this.dialect.decimalMark !== '.';
    const isRead = scanner.numbers(target, offset, 1) === 1;
    scanner.separator = this.separator;
    scanner.takesDecimalComma = this.takesDecimalComma;
    return isRead && scanner.bytes[scanner.at++] === Byte.Quote;
  }

  /** Whether the cell ends here. */
  private leaveCell(): boolean {
    if (this.isBlanks) return true;
    const byte = this.peek();
    if (byte === this.separator) this.scanner.at++;
    return byte === this.separator || isLineEnd(byte) || byte === Byte.Hash;
  }
}
