import { NumberList } from './number-list';

/** The sizes of faces, which take no memory while all are triangles. */
export class FaceSizes {
  count = 0;
  private readonly sizes = new NumberList(Uint32Array);

  add(size: number, faces: number): void {
    if (size !== 3) {
      this.sizes.padTo(this.count, 3);
      this.sizes.padTo(this.count + faces, size);
    }
    this.count += faces;
  }

  append(sizes: Uint32Array, timesMore: number): void {
    this.sizes.padTo(this.count, 3);
    this.sizes.append(sizes, timesMore);
    this.count += sizes.length;
  }

  /** Undefined if all are triangles. */
  view(): Uint32Array | undefined {
    if (this.sizes.length === 0) return undefined;
    this.sizes.padTo(this.count, 3);
    return this.sizes.view();
  }
}
