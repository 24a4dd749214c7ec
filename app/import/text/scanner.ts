import { Byte, lowerCase, type Bytes } from './bytes';
import { POWERS_OF_TEN, longDecimal } from './long-decimal';

const LARGEST_EXPONENT = 1e9;
/** As the C libraries print what is not finite: "nan", "-nan(ind)", "inf", "1.#QNAN0", "-1.#IND00". */
const NOT_FINITE = /^[-+]?(nan(\(\w*\)|q)?|inf(inity)?|1[.,]#(qnan|snan|ind|inf|io|qo|j|r)\d*(e[-+]\d+)?)$/i;
const LONGEST_WORD = 40;
const LONGEST_TEXT = 65_536;

export const isLineEnd = (byte: Byte): boolean => byte === Byte.LineFeed || byte === Byte.Return;
export const isDigit = (byte: Byte): boolean => (byte - Byte.Zero) >>> 0 < 10;
/** Whether a word that has come to this byte is complete. */
export const endsWord = (byte: Byte): boolean => byte <= Byte.Space || byte === Byte.Hash || byte === Byte.Backslash;
/** Whether a statement that has come to this byte holds no more. */
export const endsStatement = (byte: Byte): boolean => isLineEnd(byte) || byte === Byte.Hash;

/**
 * Reads lines of words and numbers from bytes, making no strings on the way: that is what lets it keep up with a disk.
 * Lines end in LF, CRLF or CR, a last backslash continues one, and every control character is a blank.
 */
export class Scanner {
  at = 0;
  /** Lines that have been passed. */
  line = 0;
  sawDecimalComma = false;
  /** Ends a number, as a blank does. */
  separator: Byte = Byte.Space;
  /** Which marks may stand between a number's whole part and its fraction. */
  takesDecimalPoint = true;
  takesDecimalComma = true;
  readonly end: number;

  /** The last byte is a line feed that is not part of the text. It spares every loop a test for the end. */
  constructor(readonly bytes: Bytes) {
    this.end = bytes.length - 1;
  }

  /** Moves to the next word or to the end of the line, and gives the byte there. */
  peek(): Byte {
    const { bytes } = this;
    let { at } = this;
    let byte = bytes[at];
    while (byte <= Byte.Space && !isLineEnd(byte)) byte = bytes[++at];
    this.at = at;
    return byte === Byte.Backslash ? this.peekPastBackslashes() : byte;
  }

  nextLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (!isLineEnd(bytes[at])) at++;
    this.at = at + (bytes[at] === Byte.Return && bytes[at + 1] === Byte.LineFeed ? 2 : 1);
    this.line++;
  }

  skipWord(): void {
    const { bytes } = this;
    let { at } = this;
    while (bytes[at] > Byte.Space) at++;
    this.at = at;
  }

  /** The next word, in lower case. */
  word(): string {
    this.peek();
    const start = this.at;
    this.skipWord();
    return this.bytes.toString('latin1', start, Math.min(this.at, start + LONGEST_WORD)).toLowerCase();
  }

  /**
   * The rest of the statement, with a character for each byte, so that names in any code page stay distinct:
   * `decoded` makes it fit to show. A "#" stays, since names hold them. A backslash continues it only after a blank.
   */
  rest(): string {
    const { bytes } = this;
    let text = '';
    while (!isLineEnd(this.peek())) {
      const start = this.at;
      this.skipWord();
      let end = this.at;
      while (bytes[end] <= Byte.Space && !isLineEnd(bytes[end])) end++;
      if (text.length < LONGEST_TEXT) text += bytes.toString('latin1', start, Math.min(end, start + LONGEST_TEXT));
    }
    let { length } = text;
    while (length > 0 && text[length - 1] <= ' ') length--;
    return text.slice(0, length).replaceAll('\t', ' ');
  }

  /**
   * Reads up to `most` numbers of this line into `target`, each the nearest double to what is written, and gives their
   * count. It stops before a word that is no number. A comma between digits is a decimal point.
   */
  numbers(target: Float64Array, offset: number, most: number): number {
    const { bytes } = this;
    let count = 0;
    for (; count < most; count++) {
      let byte = this.peek();
      if (endsStatement(byte)) break;
      let { at } = this;
      const sign = byte === Byte.Minus ? -1 : 1;
      if (byte === Byte.Minus || byte === Byte.Plus) byte = bytes[++at];

      const digitsStart = at;
      let digits = 0;
      let exponent = 0;
      for (; isDigit(byte); byte = bytes[++at]) digits = digits * 10 + (byte - Byte.Zero);
      let isNumber = at > digitsStart;
      const hasComma = byte === Byte.Comma && this.takesDecimalComma && isNumber && isDigit(bytes[at + 1]);
      if ((byte === Byte.Point && this.takesDecimalPoint) || hasComma) {
        const fractionStart = ++at;
        for (byte = bytes[at]; isDigit(byte); byte = bytes[++at]) digits = digits * 10 + (byte - Byte.Zero);
        exponent = fractionStart - at;
        isNumber = at > fractionStart || (isNumber && byte !== Byte.Hash);
      }
      const digitsEnd = at;

      if (byte > Byte.Space && byte !== this.separator) {
        if (lowerCase(byte) === Byte.E) {
          byte = bytes[++at];
          const exponentSign = byte === Byte.Minus ? -1 : 1;
          if (byte === Byte.Minus || byte === Byte.Plus) byte = bytes[++at];
          isNumber &&= isDigit(byte);
          let power = 0;
          for (; isDigit(byte); byte = bytes[++at]) power = Math.min(power * 10 + (byte - Byte.Zero), LARGEST_EXPONENT);
          exponent += exponentSign * power;
        }
        if (byte === Byte.Comma && byte !== this.separator && bytes[at + 1] <= Byte.Space) byte = bytes[++at];
        isNumber &&= endsWord(byte) || byte === this.separator;
      }

      if (!isNumber) {
        if (!this.skipNotFinite()) break;
        target[offset + count] = NaN;
        continue;
      }
      // Two exact doubles give a correctly rounded product or quotient (Clinger 1990).
      if (digits > Number.MAX_SAFE_INTEGER || Math.abs(exponent) >= POWERS_OF_TEN.length) {
        digits = longDecimal(bytes, digitsStart, digitsEnd, exponent);
      } else {
        digits = exponent > 0 ? digits * POWERS_OF_TEN[exponent] : digits / POWERS_OF_TEN[0 - exponent];
      }
      target[offset + count] = sign * digits;
      if (hasComma) this.sawDecimalComma = true;
      this.at = at;
    }
    return count;
  }

  private skipNotFinite(): boolean {
    const start = this.at;
    if (NOT_FINITE.test(this.word())) return true;
    this.at = start;
    return false;
  }

  private peekPastBackslashes(): Byte {
    const { bytes } = this;
    while (bytes[this.at] === Byte.Backslash) {
      let next = this.at + 1;
      while (bytes[next] <= Byte.Space && !isLineEnd(bytes[next])) next++;
      if (!isLineEnd(bytes[next])) break;
      this.at = next;
      this.nextLine();
      this.at = Math.min(this.at, this.end);
      while (bytes[this.at] <= Byte.Space && !isLineEnd(bytes[this.at])) this.at++;
    }
    return bytes[this.at];
  }
}

/** What `Scanner.rest` gave, as text. */
export const decoded = (raw: string): string => Buffer.from(raw, 'latin1').toString();

export const DECIMAL_COMMAS = 'its numbers have decimal commas, which are read as points';
