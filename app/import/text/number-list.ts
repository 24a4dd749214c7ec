import { LIMITS, checkLimit } from '../limits';

export type Numbers = Float32Array | Float64Array | Uint32Array | Int32Array;

/** The most that is set aside on a forecast alone. */
const MOST_FORECAST_BYTES = 512 * 2 ** 20;

/** A typed array that grows. Loops write straight into `values`, after `reserve`, and then raise `length`. */
export class NumberList<T extends Numbers> {
  values: T;
  length = 0;

  constructor(private readonly type: new (length: number) => T) {
    this.values = new type(0);
  }

  /**
   * Makes room for `count` more. If it must grow, it grows for `forecast` more too: memory that is never written costs
   * nothing, whereas each move holds the list twice.
   */
  reserve(count: number, forecast = 0): T {
    if (this.length + count > this.values.length) this.grow(this.length + count, forecast);
    return this.values;
  }

  push(value: number): void {
    this.reserve(1)[this.length++] = value;
  }

  /** `timesMore` is how often as much again may follow. */
  append(values: Numbers, timesMore = 0): void {
    this.reserve(values.length, Math.ceil(values.length * timesMore * 1.25)).set(values, this.length);
    this.length += values.length;
  }

  /** Lengthens the list to `length` with copies of `value`. */
  padTo(length: number, value: number): void {
    if (length <= this.length) return;
    this.reserve(length - this.length).fill(value, this.length, length);
    this.length = length;
  }

  view(): T {
    return this.values.subarray(0, this.length) as T;
  }

  /** Empties the list, which keeps its room, and gives what it held. */
  take(): T {
    const values = this.values.slice(0, this.length) as T;
    this.length = 0;
    return values;
  }

  private grow(needed: number, forecast: number): void {
    const itemBytes = this.values.BYTES_PER_ELEMENT;
    checkLimit(needed * itemBytes, LIMITS.bufferBytes, 'bytes or more of one kind of vertex or face data');
    const wanted = Math.max(needed + Math.min(forecast, MOST_FORECAST_BYTES / itemBytes), this.values.length * 2);
    const held = this.view();
    this.values = new this.type(Math.min(wanted, LIMITS.bufferBytes / itemBytes));
    this.values.set(held);
  }
}
