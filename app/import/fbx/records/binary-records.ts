import { cutShort, subRange, type FileRange } from '../../files/file-range';
import { LIMITS, checkLimit } from '../../limits';
import { ARRAY_TYPES, binaryArray } from './binary-array';
import { FileWindow, WINDOW_BYTES } from './file-window';
import { CONTENT, narrowed, noChildren, type FbxRecord, type RecordFile, type Value } from './record';

export const BINARY_MAGIC = 'Kaydara FBX Binary  \0\x1a';
const FIRST_WIDE_VERSION = 7500;

class BinaryReader {
  readonly version: number;
  private readonly window: FileWindow;
  private readonly bytes: Buffer;

  constructor(private readonly range: FileRange) {
    this.window = new FileWindow(range);
    this.bytes = this.window.bytes;
    this.take(BINARY_MAGIC.length);
    if (this.bytes[this.take(1)] !== 0)
      throw new Error('it is a big-endian FBX file; export it again on a PC or a Mac');
    this.version = this.uint32();
  }

  sections(): FbxRecord[] {
    return this.list(this.window.position, Infinity);
  }

  /** Records up to `end` or an empty header. Each must end inside its parent and after its start, so none can loop. */
  private list(start: number, end: number): FbxRecord[] {
    const records: FbxRecord[] = [];
    for (let at = start; at < end;) {
      this.window.seek(at);
      const [next, valueCount, valueBytes] = [this.offset(), this.offset(), this.offset()];
      if (next === 0) break;
      const name = this.text(this.bytes[this.take(1)]);
      const valuesEnd = this.window.position + valueBytes;
      if (next > end || next < valuesEnd || valueCount > valueBytes) throw this.damaged(at);
      if (next > this.range.size) throw cutShort('a section', next, this.range.size);
      checkLimit(valueCount, LIMITS.fbxListItems, 'values in one list');
      const values: Value[] = [];
      while (values.length < valueCount) {
        values.push(this.value(name));
        if (this.window.position > valuesEnd) throw this.damaged(at);
      }
      records.push({ name, values, children: valuesEnd < next ? () => this.list(valuesEnd, next) : noChildren });
      checkLimit(records.length, LIMITS.fbxRecords, 'records in one section');
      at = next;
    }
    return records;
  }

  private value(recordName: string): Value {
    const type = String.fromCharCode(this.bytes[this.take(1)]);
    switch (type) {
      case 'B':
      case 'C':
      case 'Z':
        return this.bytes[this.take(1)];
      case 'Y':
        return this.bytes.readInt16LE(this.take(2));
      case 'I':
        return this.bytes.readInt32LE(this.take(4));
      case 'L':
        return narrowed(this.bytes.readBigInt64LE(this.take(8)));
      case 'F':
        return this.bytes.readFloatLE(this.take(4));
      case 'D':
        return this.bytes.readDoubleLE(this.take(8));
      case 'S':
      case 'R': {
        const size = this.uint32();
        const isText = type === 'S' && recordName !== CONTENT && size <= WINDOW_BYTES;
        return isText ? this.text(size) : { range: this.skip(size), isBase64: false };
      }
    }
    if (!Object.hasOwn(ARRAY_TYPES, type)) throw this.damaged(this.window.position - 1);
    const [length, encoding, size] = [this.uint32(), this.uint32(), this.uint32()];
    return binaryArray(ARRAY_TYPES[type as keyof typeof ARRAY_TYPES], length, encoding, this.skip(size));
  }

  /** Moves past `count` bytes, and gives their place in `bytes`. */
  private take(count: number): number {
    if (!this.window.has(count)) throw cutShort('a record', this.window.position + count, this.range.size);
    return (this.window.at += count) - count;
  }

  private skip(size: number): FileRange {
    const start = this.window.position;
    this.window.seek(start + size);
    return subRange(this.range, start, size);
  }

  private text(size: number): string {
    const start = this.take(size);
    return this.bytes.toString('utf8', start, start + size);
  }

  private uint32(): number {
    return this.bytes.readUInt32LE(this.take(4));
  }

  private offset(): number {
    return this.uint32() + (this.version >= FIRST_WIDE_VERSION ? this.uint32() * 2 ** 32 : 0);
  }

  private damaged(at: number): Error {
    return new Error(`it is damaged: the record at byte ${at.toLocaleString('en')} does not fit its place`);
  }
}

export function binaryRecords(range: FileRange): RecordFile {
  const reader = new BinaryReader(range);
  return { version: reader.version, isText: false, sections: reader.sections() };
}
