import { readInto, subRange, type FileRange } from '../../files/file-range';

export const WINDOW_BYTES = 2 ** 16;

/** A place in a file, with the bytes around it in memory: `bytes[at]` is the next, and they are good up to `end`. */
export class FileWindow {
  readonly bytes = Buffer.allocUnsafe(WINDOW_BYTES);
  at = 0;
  end = 0;
  private start = 0;

  constructor(readonly range: FileRange) {}

  get position(): number {
    return this.start + this.at;
  }

  seek(position: number): void {
    if (position >= this.start && position <= this.start + this.end) this.at = position - this.start;
    else [this.start, this.at, this.end] = [position, 0, 0];
  }

  /** Brings the next `count` bytes in, at most WINDOW_BYTES. If the file has fewer, it brings those and says no. */
  has(count: number): boolean {
    if (this.at + count <= this.end) return true;
    if (this.start + this.end >= this.range.size) return false;
    const part = subRange(this.range, this.position, WINDOW_BYTES);
    readInto(part, this.bytes);
    [this.start, this.at, this.end] = [this.position, 0, part.size];
    return count <= this.end;
  }

  /** Moves to the next such byte, or says that there is none. */
  skipTo(byte: number): boolean {
    while (this.has(1)) {
      const found = this.bytes.indexOf(byte, this.at);
      this.at = found >= 0 && found < this.end ? found : this.end;
      if (this.at < this.end) return true;
    }
    return false;
  }
}
