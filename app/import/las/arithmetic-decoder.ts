// Enough of LASzip's coder (Isenburg 2013, after Said 2004) to read a chunk table, which laz-perf keeps to itself.

/** Odds that follow the symbols seen so far. They are worked out again at growing intervals. */
class SymbolModel {
  /** Where each symbol's share of 2^15 starts. */
  starts: number[] = [];
  private counts: number[];
  private interval: number;
  private untilUpdate: number;

  constructor(symbols: number) {
    this.counts = new Array<number>(symbols).fill(1);
    this.share();
    this.untilUpdate = this.interval = (symbols + 6) >> 1;
  }

  saw(symbol: number): void {
    this.counts[symbol]++;
    if (--this.untilUpdate > 0) return;
    if (this.total() > 2 ** 15) this.counts = this.counts.map((count) => (count + 1) >> 1);
    this.share();
    this.untilUpdate = this.interval = Math.min((5 * this.interval) >> 2, 8 * (this.counts.length + 6));
  }

  private total(): number {
    return this.counts.reduce((sum, count) => sum + count);
  }

  private share(): void {
    const scale = Math.floor(2 ** 31 / this.total());
    let below = 0;
    this.starts = this.counts.map((count) => (scale * ((below += count) - count)) >>> 16);
  }
}

class BitModel {
  /** Of 2^13. */
  zeroShare = 2 ** 12;
  private zeros = 1;
  private bits = 2;
  private interval = 4;
  private untilUpdate = 4;

  saw(bit: number): void {
    this.zeros += 1 - bit;
    this.bits++;
    if (--this.untilUpdate > 0) return;
    if (this.bits > 2 ** 13) {
      this.zeros = (this.zeros + 1) >> 1;
      this.bits = Math.max((this.bits + 1) >> 1, this.zeros + 1);
    }
    this.zeroShare = (this.zeros * Math.floor(2 ** 31 / this.bits)) >>> 18;
    this.untilUpdate = this.interval = Math.min((5 * this.interval) >> 2, 64);
  }
}

/** Of a difference, only so many of the highest bits have a model. */
const MODELLED_BITS = 8;

/** Reads series of 32-bit integers, each stored as its difference from the one before. Past its end it reads zeros. */
export class ArithmeticDecoder {
  private value = 0;
  private length = 2 ** 32 - 1;
  private at = 0;
  private readonly zeroOrOne = new BitModel();
  private readonly byWidth: SymbolModel[] = [];

  constructor(private readonly bytes: Uint8Array) {
    while (this.at < 4) this.shiftIn();
  }

  /** Gives what reads the next integer of a new series. */
  series(): () => number {
    const widths = new SymbolModel(33);
    let last = 0;
    return () => (last = (last + this.difference(this.symbol(widths))) >>> 0);
  }

  private difference(width: number): number {
    if (width === 0) return this.bit(this.zeroOrOne);
    if (width === 32) return -(2 ** 31);
    const plainBits = Math.max(width - MODELLED_BITS, 0);
    const high = this.symbol((this.byWidth[width] ??= new SymbolModel(2 ** (width - plainBits))));
    const code = high * 2 ** plainBits + (plainBits > 0 ? this.plain(plainBits) : 0);
    return code >= 2 ** (width - 1) ? code + 1 : code + 1 - 2 ** width;
  }

  private symbol(model: SymbolModel): number {
    const { starts } = model;
    const unit = this.length >>> 15;
    let symbol = starts.length - 1;
    while (starts[symbol] * unit > this.value) symbol--;
    this.narrow(starts[symbol] * unit, symbol + 1 < starts.length ? starts[symbol + 1] * unit : this.length);
    model.saw(symbol);
    return symbol;
  }

  private bit(model: BitModel): number {
    const edge = model.zeroShare * (this.length >>> 13);
    const bit = Number(this.value >= edge);
    if (bit) this.narrow(edge, this.length);
    else this.narrow(0, edge);
    model.saw(bit);
    return bit;
  }

  private plain(bits: number): number {
    if (bits > 19) return this.plain(16) + this.plain(bits - 16) * 2 ** 16;
    const unit = this.length >>> bits;
    const code = Math.floor(this.value / unit);
    this.narrow(code * unit, (code + 1) * unit);
    return code;
  }

  private narrow(from: number, to: number): void {
    this.value -= from;
    for (this.length = to - from; this.length < 2 ** 24; this.length *= 256) this.shiftIn();
  }

  private shiftIn(): void {
    this.value = (this.value * 256 + (this.bytes.at(this.at++) ?? 0)) >>> 0;
  }
}
