import type { FaceSizes } from '../text/face-sizes';
import type { NumberList, Numbers } from '../text/number-list';
import type { Element, Header } from './header';
import { SCALAR_BYTES, Scalar, readScalar } from './scalars';

/** Where a property goes. */
export type Target =
  /** Number `offset` of each `stride` in `values`. */
  | { values: Numbers; offset: number; stride: number }
  /** The items of a list, row after row, and its lengths. */
  | { items: NumberList<Numbers>; sizes: FaceSizes };

/** In rows. A run is passed over once for each property, so it should stay in the nearest cache. */
const LONGEST_RUN = 256;

interface Column {
  type: Scalar;
  countType: Scalar | undefined;
  target: Target | undefined;
  /** In the row last measured: where its values start, and how many there are. */
  start: number;
  count: number;
}

/**
 * Copies an element's rows to their targets. Rows whose lists are equally long lie at a fixed stride, so each such run
 * is copied a property at a time. Text comes as rows of doubles.
 */
export class RowReader {
  /** Rows that have been stored. */
  done = 0;
  private readonly columns: Column[];
  private readonly lists: Column[];
  private readonly isLittleEndian: boolean;

  constructor(
    readonly element: Element,
    targets: Map<string, Target>,
    format: Header['format'],
  ) {
    const stored = (type: Scalar): Scalar => (format === 'ascii' ? Scalar.Float64 : type);
    this.isLittleEndian = format !== 'binary_big_endian';
    this.columns = element.properties.map(({ name, type, countType }, index, all) => ({
      type: stored(type),
      countType: countType === undefined ? undefined : stored(countType),
      target:
        targets.has(name) && all.findIndex((other) => other.name === name) === index ? targets.get(name) : undefined,
      start: 0,
      count: 1,
    }));
    this.lists = this.columns.filter(({ countType }) => countType !== undefined);
  }

  get rowsLeft(): number {
    return this.columns.length > 0 ? this.element.count - this.done : 0;
  }

  /** The row that is next, for a message. */
  get place(): string {
    const [row, count] = [this.done + 1, this.element.count].map((number) => number.toLocaleString('en'));
    return `${this.element.name} ${row} of ${count}`;
  }

  /** The size of the row at `at`. If it runs past `end`, this is only the least that it can be. */
  measure(view: DataView, at: number, end: number): number {
    let size = 0;
    for (const column of this.columns) {
      const { type, countType } = column;
      if (countType !== undefined) {
        const countAt = at + size;
        size += SCALAR_BYTES[countType];
        if (at + size > end) return size;
        const count = readScalar(view, countAt, countType, this.isLittleEndian);
        if (count >>> 0 !== count) throw new Error(`it is damaged: ${this.place} has a list of length ${count}`);
        column.count = count;
      }
      column.start = size;
      size += column.count * SCALAR_BYTES[type];
    }
    return size;
  }

  /** Stores the row just measured, and those like it that follow at `stride`, up to `most` in all. Gives their count. */
  store(view: DataView, at: number, stride: number, most: number): number {
    const rows = this.rowsAlike(view, at, stride, Math.min(most, this.rowsLeft, LONGEST_RUN));
    for (const { type, target, start, count } of this.columns) {
      if (!target) continue;
      if ('values' in target) {
        const to = this.done * target.stride + target.offset;
        this.copy(view, type, at + start, stride, rows, target.values, to, target.stride);
        continue;
      }
      const { items, sizes } = target;
      const values = items.reserve(rows * count, (this.rowsLeft - rows) * count);
      const itemBytes = SCALAR_BYTES[type];
      if (rows === 1) this.copy(view, type, at + start, itemBytes, count, values, items.length, 1);
      for (let k = 0; rows > 1 && k < count; k++) {
        this.copy(view, type, at + start + k * itemBytes, stride, rows, values, items.length + k, count);
      }
      items.length += rows * count;
      sizes.add(count, rows);
    }
    this.done += rows;
    return rows;
  }

  /** The usual types have loops of their own, which are several times as fast as one that meets them all. */
  private copy(
    view: DataView,
    type: Scalar,
    from: number,
    stride: number,
    count: number,
    values: Numbers,
    to: number,
    step: number,
  ): void {
    const { isLittleEndian } = this;
    const end = to + count * step;
    if (type === Scalar.Float32) {
      for (; to < end; to += step, from += stride) values[to] = view.getFloat32(from, isLittleEndian);
    } else if ((type === Scalar.Int32 || type === Scalar.Uint32) && values instanceof Uint32Array) {
      for (; to < end; to += step, from += stride) values[to] = view.getInt32(from, isLittleEndian);
    } else if (type === Scalar.Float64) {
      for (; to < end; to += step, from += stride) values[to] = view.getFloat64(from, isLittleEndian);
    } else if (type === Scalar.Uint8) {
      for (; to < end; to += step, from += stride) values[to] = view.getUint8(from);
    } else {
      for (; to < end; to += step, from += stride) values[to] = readScalar(view, from, type, isLittleEndian);
    }
  }

  private rowsAlike(view: DataView, at: number, stride: number, most: number): number {
    let rows = most;
    for (const { countType = Scalar.Uint8, start, count } of this.lists) {
      let row = 1;
      let from = at + stride + start - SCALAR_BYTES[countType];
      if (countType === Scalar.Uint8) for (; row < rows && view.getUint8(from) === count; from += stride) row++;
      else for (; row < rows && readScalar(view, from, countType, this.isLittleEndian) === count; from += stride) row++;
      rows = row;
    }
    return rows;
  }
}
