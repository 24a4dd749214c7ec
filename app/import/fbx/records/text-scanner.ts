import { subRange, type FileRange } from '../../files/file-range';
import { POWERS_OF_TEN } from '../../text/long-decimal';
import { FileWindow } from './file-window';

const code = (character: string): number => character.charCodeAt(0);

export const [QUOTE, STAR, COLON, OPEN, CLOSE] = [...'"*:{}'].map(code);
const [COMMENT, COMMA, SPACE, LF, CR, MINUS, POINT, ZERO] = [...';, \n\r-.0'].map(code);
export const END = -1;

const LONGEST_WORD = 512;
const ENDS_WORD = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte <= SPACE || [QUOTE, COLON, OPEN, CLOSE, COMMENT, COMMA].includes(byte)),
);

/** Cuts the text encoding into words. Commas and line ends mean no more in it than spaces do. */
export class TextScanner extends FileWindow {
  /** Moves to the next byte that matters, and gives it or END. */
  peek(): number {
    for (let inComment = false; this.at < this.end || this.has(1); this.at++) {
      const byte = this.bytes[this.at];
      if (inComment) inComment = byte !== LF && byte !== CR;
      else if (byte === COMMENT) inComment = true;
      else if (byte > SPACE && byte !== COMMA) return byte;
    }
    return END;
  }

  word(): string {
    this.has(LONGEST_WORD);
    const start = this.at;
    const limit = Math.min(this.end, start + LONGEST_WORD);
    while (this.at < limit && !ENDS_WORD[this.bytes[this.at]]) this.at++;
    if (this.at === start) throw this.fault(`"${String.fromCharCode(this.bytes[start])}" is out of place`);
    return this.bytes.toString('utf8', start, this.at);
  }

  /** Reads a decimal that one division gives exactly, which most are. For any other word it stays, and gives NaN. */
  plainNumber(): number {
    this.has(LONGEST_WORD);
    const { bytes, end } = this;
    const isNegative = bytes[this.at] === MINUS;
    const first = this.at + Number(isNegative);
    let [at, digits, point] = [first, 0, -1];
    for (; at < end; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
      else if (bytes[at] === POINT && point < 0) point = at;
      else break;
    }
    const decimals = point < 0 ? 0 : at - point - 1;
    const isExact = digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length;
    if (!isExact || at === first || at === end || !ENDS_WORD[bytes[at]]) return NaN;
    this.at = at;
    return (isNegative ? -digits : digits) / POWERS_OF_TEN[decimals];
  }

  /** Moves past the next `closer`, and gives what lies between the opening byte and it. */
  enclosed(closer: number): FileRange {
    const start = this.position + 1;
    this.at++;
    if (!this.skipTo(closer)) throw this.unclosed(start);
    const inside = subRange(this.range, start, this.position - start);
    this.at++;
    return inside;
  }

  unclosed(opening: number): Error {
    return new Error(`it is cut short: what opens on line ${this.lineOf(opening)} is never closed`);
  }

  fault(text: string): Error {
    return new Error(`on line ${this.lineOf(this.position)}, ${text}`);
  }

  private lineOf(position: number): string {
    const before = new FileWindow(subRange(this.range, 0, position));
    let line = 1;
    for (let previous = 0; before.has(1); previous = before.bytes[before.at++]) {
      const byte = before.bytes[before.at];
      if (byte === CR || (byte === LF && previous !== CR)) line++;
    }
    return line.toLocaleString('en');
  }
}
