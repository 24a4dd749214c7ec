import { readInto, subRange, type FileRange } from '../../files/file-range';
import { LIMITS, checkLimit } from '../../limits';
import { POWERS_OF_TEN, longDecimal } from '../../text/long-decimal';
import { quote } from '../../wording';

/** A punctuation mark is its own kind. */
export type TokenKind = 'word' | 'number' | 'string' | 'asset' | 'path' | 'end' | Mark;
type Mark = '(' | ')' | '[' | ']' | '{' | '}' | '=' | ',' | ':' | ';' | '.' | '&';

const WINDOW_BYTES = 2 ** 18;
const END = -1;
const codes = (text: string): number[] => [...Buffer.from(text)];
const [LF, CR, SPACE, HASH, SLASH, STAR, BACKSLASH, MINUS, DOT, COLON, AT] = codes('\n\r #/*\\-.:@');
const [QUOTE, APOSTROPHE, LESS, GREATER, ZERO] = codes('"\'<>0');
const byteSet = (pattern: RegExp): boolean[] =>
  Array.from({ length: 256 }, (_, i) => pattern.test(String.fromCharCode(i)));
const IN_WORD = byteSet(/[\w\x80-\xff]/);
const IN_NUMBER = byteSet(/[\w.+-]/);
const IS_DIGIT = byteSet(/\d/);
const IS_MARK = byteSet(/[()[\]{}=,:;.&]/);

/** The tokens of a text layer, read through a window that moves over the file. */
export class Lexer {
  kind: TokenKind = 'end';
  /** Of a word, string, asset or path. */
  text = '';
  number = 0;
  private line = 1;
  private window: Buffer;
  private at = 0;
  private filled = 0;

  constructor(private rest: FileRange) {
    this.window = Buffer.allocUnsafe(Math.min(WINDOW_BYTES, rest.size));
    this.next();
  }

  fault(cause: string): Error {
    return new Error(`line ${this.line}: ${cause}`);
  }

  unexpected(wanted: string): Error {
    if (this.kind === 'end') return new Error(`it is cut short: it ends at line ${this.line}, before ${wanted}`);
    const found =
      this.kind === 'word' ? quote(this.text) : this.kind.length === 1 ? quote(this.kind) : `this ${this.kind}`;
    return this.fault(`${wanted} should come in place of ${found}`);
  }

  /** Moves past the token if it is of this kind. */
  take(kind: TokenKind): boolean {
    if (this.kind !== kind) return false;
    this.next();
    return true;
  }

  takeWord(word: string): boolean {
    return this.text === word && this.take('word');
  }

  /** Moves past the token, which must be of this kind, and gives its text. */
  expect(kind: TokenKind, wanted = `"${kind}"`): string {
    const { text } = this;
    if (!this.take(kind)) throw this.unexpected(wanted);
    return text;
  }

  next(): void {
    const first = this.skipSpace();
    if (first === END) this.kind = 'end';
    else if (IS_DIGIT[first] || first === MINUS || (first === DOT && IS_DIGIT[this.peek(1)])) this.readNumber();
    else if (IS_MARK[first]) {
      this.kind = String.fromCharCode(first) as Mark;
      this.at++;
    } else if (IN_WORD[first]) this.readWord();
    else if (first === QUOTE || first === APOSTROPHE) this.readQuoted('string', first);
    else if (first === AT) this.readQuoted('asset', AT);
    else if (first === LESS) this.readQuoted('path', GREATER);
    else throw this.fault(`the character ${quote(String.fromCharCode(first))} has no meaning here`);
  }

  private peek(ahead: number): number {
    return this.at + ahead < this.filled ? this.window[this.at + ahead] : this.refill(ahead);
  }

  private refill(ahead: number): number {
    if (this.rest.size === 0) return END;
    const kept = this.window.subarray(this.at, this.filled);
    checkLimit(kept.length, LIMITS.jsonBytes / 2, 'bytes in one string or name');
    if (kept.length > this.window.length / 2) this.window = Buffer.allocUnsafe(2 * this.window.length);
    kept.copy(this.window);
    const part = subRange(this.rest, 0, this.window.length - kept.length);
    readInto(part, this.window.subarray(kept.length));
    this.rest = subRange(this.rest, part.size);
    this.at = 0;
    this.filled = kept.length + part.size;
    return this.peek(ahead);
  }

  private endsLine(ahead: number): boolean {
    const byte = this.peek(ahead);
    return byte === LF || (byte === CR && this.peek(ahead + 1) !== LF);
  }

  /** Gives the first byte after white space and comments. */
  private skipSpace(): number {
    for (;;) {
      const byte = this.peek(0);
      if (byte === END) return END;
      if (byte <= SPACE) {
        if (byte !== SPACE && this.endsLine(0)) this.line++;
        this.at++;
      } else if (byte === HASH || (byte === SLASH && this.peek(1) === SLASH)) {
        while (this.peek(0) !== END && !this.endsLine(0)) this.at++;
      } else if (byte === SLASH && this.peek(1) === STAR) {
        for (this.at += 2; this.peek(0) !== STAR || this.peek(1) !== SLASH; this.at++) {
          if (this.peek(0) === END) throw new Error('it is cut short: it ends inside a comment');
          if (this.endsLine(0)) this.line++;
        }
        this.at += 2;
      } else return byte;
    }
  }

  private consume(length: number, margin = 0): string {
    this.at += length;
    return this.window.toString('utf8', this.at - length + margin, this.at - margin);
  }

  private readWord(): void {
    let length = 1;
    while (IN_WORD[this.peek(length)] || (this.peek(length) === COLON && IN_WORD[this.peek(length + 1)])) length++;
    this.kind = 'word';
    this.text = this.consume(length);
  }

  private readNumber(): void {
    this.kind = 'number';
    const signs = this.peek(0) === MINUS ? 1 : 0;
    let length = signs;
    let mantissa = 0;
    let point = -1;
    let byte = this.peek(length);
    for (; byte !== END && (IS_DIGIT[byte] || (byte === DOT && point < 0)); byte = this.peek(++length)) {
      if (byte === DOT) point = length;
      else mantissa = 10 * mantissa + (byte - ZERO);
    }
    if (length > signs + (point < 0 ? 0 : 1) && !IN_NUMBER[byte]) {
      const decimals = point < 0 ? 0 : length - point - 1;
      const isExact = mantissa <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length;
      const size = isExact
        ? mantissa / POWERS_OF_TEN[decimals]
        : longDecimal(this.window, this.at + signs, this.at + length, -decimals);
      this.number = signs ? -size : size;
      this.at += length;
      return;
    }
    while (IN_NUMBER[this.peek(length)]) length++;
    const text = this.consume(length);
    this.number = text === '-inf' ? -Infinity : Number(text);
    if (Number.isNaN(this.number) && text !== '-nan') throw this.fault(`${quote(text)} is not a number`);
  }

  /** Strings and assets may have tripled delimiters, and only such a string may hold line breaks. */
  private readQuoted(kind: 'string' | 'asset' | 'path', closer: number): void {
    const tripleAt = (ahead: number): boolean =>
      this.peek(ahead) === closer && this.peek(ahead + 1) === closer && this.peek(ahead + 2) === closer;
    const margin = tripleAt(0) ? 3 : 1;
    let length = margin;
    while (margin === 3 ? !tripleAt(length) : this.peek(length) !== closer) {
      if (this.peek(length) === END)
        throw new Error(`it is cut short: it ends at line ${this.line}, inside a quoted text`);
      if (this.endsLine(length)) {
        if (margin === 1) throw this.fault(`this ${kind} is not closed`);
        this.line++;
      }
      // In an asset path a backslash is a Windows separator, unless it escapes the tripled delimiter.
      length += this.peek(length) === BACKSLASH && (kind === 'string' || tripleAt(length + 1)) ? 2 : 1;
    }
    const text = this.consume(length + margin, margin);
    this.kind = kind;
    this.text = kind === 'string' ? text.replace(/\\(["'\\])/g, '$1') : text.replaceAll('\\@@@', '@@@');
  }
}
