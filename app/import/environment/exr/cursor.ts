export const DAMAGED = 'its OpenEXR data is damaged';

/** Reads little-endian values in turn, and throws `overrun` at the end of the bytes. */
export class Cursor {
  constructor(
    private readonly bytes: Buffer,
    private readonly overrun = DAMAGED,
    private at = 0,
  ) {}

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Returns where the skipped bytes start. */
  skip(size: number): number {
    if (!(size >= 0 && size <= this.left)) throw new Error(this.overrun);
    this.at += size;
    return this.at - size;
  }

  take(size: number): Buffer {
    return this.bytes.subarray(this.skip(size), this.at);
  }

  uint8(): number {
    return this.bytes[this.skip(1)];
  }

  uint16(): number {
    return this.bytes.readUInt16LE(this.skip(2));
  }

  int32(): number {
    return this.bytes.readInt32LE(this.skip(4));
  }

  uint64(): number {
    return Number(this.bytes.readBigUInt64LE(this.skip(8)));
  }

  /** Text that ends in a zero byte. */
  name(): string {
    const text = this.take(this.bytes.indexOf(0, this.at) - this.at).toString();
    this.skip(1);
    return text;
  }
}
