import { counted } from '../../../document/counted';
import type { FileRange } from '../../files/file-range';
import { LIMITS, checkLimit } from '../../limits';
import { quote } from '../../wording';
import { WINDOW_BYTES } from './file-window';
import { CONTENT, narrowed, noChildren } from './record';
import type { FbxRecord, Numbers, RecordFile, StoredArray, Value } from './record';
import { CLOSE, COLON, END, OPEN, QUOTE, STAR, TextScanner } from './text-scanner';

const ESCAPES: Record<string, string> = { '&quot;': '"', '&cr;': '\r', '&lf;': '\n' };
/** As C libraries print NaN and infinity: "nan(ind)", "-inf", "1.#QNAN". */
const NOT_FINITE = /^[-+]?(nan|inf|1\.#)/i;

function wordValue(word: string): number | bigint | string {
  const number = Number(word);
  if (Number.isNaN(number)) return NOT_FINITE.test(word) ? NaN : word;
  return Number.isInteger(number) && /^-?\d+$/.test(word) ? narrowed(BigInt(word)) : number;
}

function readString(scanner: TextScanner, recordName: string): Value {
  const start = scanner.position + 1;
  const range = scanner.enclosed(QUOTE);
  if (recordName === CONTENT || range.size >= WINDOW_BYTES) return { range, isBase64: true };
  scanner.seek(start);
  scanner.has(range.size + 1);
  const text = scanner.bytes.toString('utf8', scanner.at, scanner.at + range.size);
  scanner.at += range.size + 1;
  return text.replace(/&(quot|cr|lf);/g, (escape) => ESCAPES[escape]);
}

function readNumbers(scanner: TextScanner, start: number, target: Numbers): void {
  scanner.seek(start);
  let count = 0;
  for (let byte = scanner.peek(); byte !== CLOSE && byte !== END; byte = scanner.peek()) {
    let number = scanner.plainNumber();
    if (Number.isNaN(number)) {
      const value = wordValue(scanner.word());
      if (count === 0 && scanner.peek() === COLON) {
        scanner.at++;
        continue;
      }
      if (typeof value === 'string') throw scanner.fault(`${quote(value)} is not a number`);
      number = Number(value);
    }
    target[count++] = number;
  }
  if (count === target.length) return;
  scanner.seek(start);
  throw scanner.fault(`an array promises ${counted(target.length, 'number')}, and has ${count.toLocaleString('en')}`);
}

/** `*3 { a: 1,2,3 }` */
function readArray(scanner: TextScanner): StoredArray {
  const opening = scanner.position;
  scanner.at++;
  const length = scanner.peek() === END ? NaN : Number(scanner.word());
  if (scanner.peek() === END) throw scanner.unclosed(opening);
  if (scanner.peek() !== OPEN || !Number.isInteger(length) || length < 0) throw scanner.fault('an array has no length');
  const start = scanner.position + 1;
  const { size } = scanner.enclosed(CLOSE);
  if (length * 2 > size) {
    scanner.seek(opening);
    throw scanner.fault(`an array promises ${counted(length, 'number')} in ${counted(size, 'byte')}`);
  }
  return { length, readInto: (target) => readNumbers(scanner, start, target) };
}

function skipBlock(scanner: TextScanner): void {
  const opening = scanner.position;
  let depth = 0;
  do {
    const byte = scanner.peek();
    if (byte === END) throw scanner.unclosed(opening);
    if (byte === QUOTE) scanner.enclosed(QUOTE);
    else if (byte === STAR) scanner.enclosed(CLOSE);
    else {
      depth += Number(byte === OPEN) - Number(byte === CLOSE);
      scanner.at++;
    }
  } while (depth > 0);
}

/** Records of the form `Name: value, value { children }`, from `start` up to `closer`. */
function readList(scanner: TextScanner, start: number, closer: number): FbxRecord[] {
  scanner.seek(start);
  const records: FbxRecord[] = [];
  const current = (): FbxRecord => {
    if (records.length === 0) throw scanner.fault('a name and a colon are expected');
    return records[records.length - 1];
  };
  const add = (value: Value): void =>
    checkLimit(current().values.push(value), LIMITS.fbxListItems, 'values in one list');

  for (let byte = scanner.peek(); byte !== closer && byte !== END; byte = scanner.peek()) {
    if (byte === QUOTE) add(readString(scanner, current().name));
    else if (byte === STAR) add(readArray(scanner));
    else if (byte === OPEN) {
      const inside = scanner.position + 1;
      current().children = () => readList(scanner, inside, CLOSE);
      skipBlock(scanner);
    } else {
      const number = scanner.plainNumber();
      const word = Number.isNaN(number) ? scanner.word() : null;
      if (scanner.peek() === COLON) {
        scanner.at++;
        records.push({ name: word ?? String(number), values: [], children: noChildren });
        checkLimit(records.length, LIMITS.fbxRecords, 'records in one section');
      } else if (scanner.peek() !== END) add(word === null ? number : wordValue(word));
    }
  }
  return records;
}

export function textRecords(range: FileRange): RecordFile {
  return { isText: true, sections: readList(new TextScanner(range), 0, END) };
}
