// The values of a text layer.
import { LIMITS, checkLimit } from '../../limits';
import type { Numbers, TimeSamples, Value } from '../layer';
import type { Lexer } from './lexer';

interface NumberType {
  Store: new (length: number) => Numbers;
  /** The numbers in one item. */
  size: number;
  isQuaternion: boolean;
}

const NUMBER_WORDS = new Map(Object.entries({ true: 1, false: 0, inf: Infinity, nan: NaN }));
const SCALAR_TYPE = /^(bool|uchar|u?int|u?int64|half|float|double|timecode)([234])?$/;
const ROLE_TYPE = /^(point|normal|vector|color|texCoord|matrix|frame|quat)([234])?([hfd])$/;

function numberType(typeName: string): NumberType | null {
  const match = SCALAR_TYPE.exec(typeName) ?? ROLE_TYPE.exec(typeName);
  if (!match) return null;
  const [, base, width = base === 'quat' ? 4 : 1, precision = base] = match;
  const isSingle = ['h', 'f', 'half', 'float'].includes(precision);
  return {
    Store: isSingle ? Float32Array : ['bool', 'uchar', 'int'].includes(base) ? Int32Array : Float64Array,
    size: Number(width) ** (base === 'matrix' || base === 'frame' ? 2 : 1),
    isQuaternion: base === 'quat',
  };
}

export function readNumber(lexer: Lexer): number {
  const { kind, text, number } = lexer;
  const value = kind === 'number' ? number : kind === 'word' ? NUMBER_WORDS.get(text.toLowerCase()) : undefined;
  if (value === undefined) throw lexer.unexpected('a number');
  lexer.next();
  return value;
}

/** Reads items up to and including `closer`. */
export function readEach(lexer: Lexer, closer: ']' | ')' | '}', readItem: () => void): void {
  while (!lexer.take(closer)) {
    readItem();
    if (!lexer.take(',')) lexer.take(';');
  }
}

/** A list in brackets, a single item, or None. */
export function readList<T>(lexer: Lexer, readItem: () => T): T[] {
  if (lexer.takeWord('None')) return [];
  if (!lexer.take('[')) return [readItem()];
  const items: T[] = [];
  readEach(lexer, ']', () => items.push(readItem()));
  return items;
}

/** Moves past one token, or past all that a bracket encloses. */
export function skipValue(lexer: Lexer): void {
  let depth = 0;
  do {
    if (lexer.kind === 'end') throw lexer.unexpected('the end of a value');
    if ('([{'.includes(lexer.kind)) depth++;
    else if (')]}'.includes(lexer.kind) && --depth < 0) throw lexer.unexpected('a value');
    lexer.next();
  } while (depth > 0);
}

function readNumbers(lexer: Lexer, { Store, size, isQuaternion }: NumberType): Numbers {
  let values = new Store(size);
  let count = 0;
  const readItem = (): void => {
    if (count === values.length) {
      const room = Math.floor(LIMITS.bufferBytes / values.BYTES_PER_ELEMENT / size) * size;
      checkLimit(count + size, room, 'numbers in one array');
      const larger = new Store(Math.min(4 * count, room));
      larger.set(values);
      values = larger;
    }
    let depth = 0;
    let found = 0;
    do {
      while (lexer.take('(')) depth++;
      // Text has a quaternion's real part first.
      values[count + (isQuaternion ? (found + 3) % 4 : found)] = readNumber(lexer);
      found++;
      while (depth > 0 && lexer.take(')')) depth--;
      if (depth > 0) lexer.expect(',', '"," or ")"');
    } while (depth > 0);
    if (found !== size) throw lexer.fault(`a value of this type needs ${size} numbers, and this has ${found}`);
    count += size;
  };
  if (lexer.take('[')) readEach(lexer, ']', readItem);
  else readItem();
  return count === values.length ? values : values.slice(0, count);
}

/** `typeName` has no brackets. A value of a type that nothing here uses reads as empty. */
export function readValue(lexer: Lexer, typeName: string): Value {
  if (lexer.takeWord('None')) return null;
  if (['token', 'string', 'asset'].includes(typeName) && lexer.kind !== 'path') {
    return readList(lexer, () => lexer.expect(lexer.kind === 'asset' ? 'asset' : 'string', 'a quoted text'));
  }
  const type = numberType(typeName);
  if (type) return readNumbers(lexer, type);
  skipValue(lexer);
  return [];
}

export function readTimeSamples(lexer: Lexer, typeName: string): TimeSamples {
  const samples = new Map<number, Value>();
  lexer.expect('{');
  readEach(lexer, '}', () => {
    const time = readNumber(lexer);
    lexer.expect(':');
    samples.set(time, readValue(lexer, typeName));
  });
  const times = Float64Array.from(samples.keys()).sort();
  return { times, valueAt: (index) => samples.get(times[index]) ?? null };
}
