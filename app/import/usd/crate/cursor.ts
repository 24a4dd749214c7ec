import { cutShort, readRange, subRange, type FileRange } from '../../files/file-range';

const PAGE_BYTES = 2 ** 14;
const MOST_PAGES = 64;

export const damaged = (cause: string): Error => new Error(`it is damaged: ${cause}`);

export function itemOf<T>(table: ArrayLike<T>, index: number, what: string): T {
  const item: T | undefined = table[index];
  if (item === undefined) throw damaged(`it refers to a ${what} that it does not hold`);
  return item;
}

/** Little-endian reads from anywhere in a file, checked against its size. Small ones go through a few cached pages. */
export class Cursor {
  at = 0;
  private readonly pages = new Map<number, Buffer>();

  constructor(private readonly range: FileRange) {}

  /** Refuses a count whose items would not fit in the rest of the file. */
  need(bytes: number): void {
    if (this.at < 0 || bytes < 0) throw damaged('it gives a negative size or position');
    if (this.at + bytes > this.range.size) throw cutShort('its structure', this.at + bytes, this.range.size);
  }

  /** The result may be shared, and may be unaligned. */
  bytes(size: number): Buffer {
    this.need(size);
    const start = this.at;
    const inPage = start % PAGE_BYTES;
    this.at += size;
    if (inPage + size > PAGE_BYTES) return readRange(subRange(this.range, start, size));
    return this.page(start - inPage).subarray(inPage, inPage + size);
  }

  /** `size` bytes in a buffer of their own. */
  copy(size: number): ArrayBufferLike {
    const bytes = this.bytes(size);
    return size > PAGE_BYTES ? bytes.buffer : new Uint8Array(bytes).buffer;
  }

  u8(): number {
    return this.bytes(1)[0];
  }

  u32(): number {
    return this.bytes(4).readUInt32LE();
  }

  i64(): number {
    return Number(this.bytes(8).readBigInt64LE());
  }

  f64(): number {
    return this.bytes(8).readDoubleLE();
  }

  /** A 64-bit count of items, each of at least `itemBytes`, that follow it. */
  count(itemBytes: number): number {
    const count = this.i64();
    this.need(count * itemBytes);
    return count;
  }

  list<T>(itemBytes: number, readItem: () => T): T[] {
    return Array.from({ length: this.count(itemBytes) }, readItem);
  }

  /** Follows an offset that counts from its own position. */
  jump(): void {
    const from = this.at;
    const offset = this.i64();
    if (offset < 8) throw damaged('a value lies before its own start');
    this.at = from + offset;
  }

  private page(start: number): Buffer {
    let page = this.pages.get(start);
    if (!page) {
      if (this.pages.size === MOST_PAGES) this.pages.clear();
      this.pages.set(start, (page = readRange(subRange(this.range, start, PAGE_BYTES))));
    }
    return page;
  }
}
