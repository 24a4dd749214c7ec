import type { ListOp, Reference, TimeMap, TimeSamples, Value } from '../layer';
import { damaged, itemOf, type Cursor } from './cursor';
import { NUMBER_TYPES, inlinedNumbers, readPackedNumbers, readPlainNumbers } from './numbers';
import type { Tables } from './tables';

/** Eight bytes that hold a small value, or the position of a larger one. */
export interface ValueRep {
  type: number;
  flags: number;
  payload: number;
}

export const valueRepAt = (bytes: Buffer, at: number): ValueRep => ({
  payload: bytes.readUIntLE(at, 6),
  type: bytes[at + 6],
  flags: bytes[at + 7],
});

const [IS_ARRAY, IS_INLINED, IS_COMPRESSED] = [0x80, 0x40, 0x20];

/** The codes of OpenUSD's crateDataTypes.h, other than those of numbers. */
const TYPES = {
  string: 10,
  token: 11,
  asset: 12,
  stringListOp: 33,
  pathListOp: 34,
  referenceListOp: 35,
  int64ListOp: 37,
  tokenVector: 41,
  variantSelection: 45,
  timeSamples: 46,
  payload: 47,
  doubleVector: 48,
  layerOffsetVector: 49,
  stringVector: 50,
  block: 51,
  payloadListOp: 55,
};

/** In the order in which they are stored, with their bits in the header. */
const LIST_PARTS = [
  ['explicit', 2],
  ['add', 4],
  ['prepend', 32],
  ['append', 64],
  ['delete', 8],
  ['reorder', 16],
] as const;
const IS_EXPLICIT = 1;

/** The minor versions that changed how values are stored. */
const [RANKLESS_ARRAYS_SINCE, LONG_COUNTS_SINCE, PAYLOAD_OFFSETS_SINCE] = [5, 7, 8];

/** Reads the values that a crate file's fields stand for. */
export class CrateValues {
  constructor(
    private readonly cursor: Cursor,
    private readonly tables: Tables,
  ) {}

  /** A value of a type that nothing here uses reads as empty. */
  value(rep: ValueRep): Value {
    const { cursor } = this;
    const { type, flags, payload } = rep;
    const numberType = NUMBER_TYPES.get(type);
    cursor.at = payload;
    if (numberType) {
      if (flags & IS_ARRAY)
        return (flags & IS_COMPRESSED ? readPackedNumbers : readPlainNumbers)(cursor, numberType, this.arrayLength());
      return flags & IS_INLINED ? inlinedNumbers(payload, numberType) : readPlainNumbers(cursor, numberType, 1);
    }
    switch (type) {
      case TYPES.block:
        return null;
      case TYPES.doubleVector:
        return new Float64Array(cursor.copy(8 * cursor.i64()));
      case TYPES.tokenVector:
        return cursor.list(4, () => this.token());
      case TYPES.stringVector:
        return cursor.list(4, () => this.string());
      case TYPES.string:
      case TYPES.token:
      case TYPES.asset: {
        // A single asset path is a token, and those of an array are strings.
        if (!(flags & IS_ARRAY)) return [type === TYPES.string ? this.string(payload) : this.token(payload)];
        const length = this.arrayLength();
        cursor.need(4 * length);
        return Array.from({ length }, () => (type === TYPES.token ? this.token() : this.string()));
      }
      default:
        return [];
    }
  }

  strings(rep: ValueRep): string[] {
    const value = this.value(rep);
    return Array.isArray(value) ? value : [];
  }

  timeSamples(rep: ValueRep): TimeSamples {
    const cursor = this.seek(rep, TYPES.timeSamples);
    cursor.jump();
    const timesRep = valueRepAt(cursor.bytes(8), 0);
    cursor.jump();
    const reps = cursor.bytes(8 * cursor.count(8));
    const times = this.value(timesRep);
    if (!ArrayBuffer.isView(times) || 8 * times.length !== reps.length)
      throw damaged('its times and samples do not match');
    return { times, valueAt: (index) => this.value(valueRepAt(reps, 8 * index)) };
  }

  timeMaps(rep: ValueRep): TimeMap[] {
    return this.seek(rep, TYPES.layerOffsetVector).list(16, () => this.timeMap());
  }

  variantSelection(rep: ValueRep): Map<string, string> {
    return new Map(this.seek(rep, TYPES.variantSelection).list(8, () => [this.string(), this.string()] as const));
  }

  stringList(rep: ValueRep): ListOp<string> {
    return this.listOp(rep, TYPES.stringListOp, () => this.string());
  }

  pathList(rep: ValueRep): ListOp<string> {
    return this.listOp(rep, TYPES.pathListOp, () => this.path());
  }

  idList(rep: ValueRep): ListOp<number> {
    return this.listOp(rep, TYPES.int64ListOp, () => this.cursor.i64());
  }

  references(rep: ValueRep): ListOp<Reference> {
    return this.listOp(rep, TYPES.referenceListOp, () => {
      const reference = { asset: this.string(), path: this.path(), ...this.timeMap() };
      this.skipDictionary();
      return reference;
    });
  }

  payloads(rep: ValueRep): ListOp<Reference> {
    const readPayload = (): Reference => ({
      asset: this.string(),
      path: this.path(),
      ...(this.tables.version >= PAYLOAD_OFFSETS_SINCE ? this.timeMap() : { offset: 0, scale: 1 }),
    });
    if (rep.type !== TYPES.payload) return this.listOp(rep, TYPES.payloadListOp, readPayload);
    this.cursor.at = rep.payload;
    return { explicit: [readPayload()].filter(({ asset, path }) => asset || path) };
  }

  private seek({ type, payload }: ValueRep, wanted: number): Cursor {
    if (type !== wanted) throw damaged('a field has a value of the wrong type');
    this.cursor.at = payload;
    return this.cursor;
  }

  private token(index = this.cursor.u32()): string {
    return itemOf(this.tables.tokens, index, 'name');
  }

  private string(index = this.cursor.u32()): string {
    return this.token(itemOf(this.tables.strings, index, 'string'));
  }

  private path(): string {
    return this.tables.paths.at(this.cursor.u32())?.path ?? '';
  }

  private timeMap(): TimeMap {
    return { offset: this.cursor.f64(), scale: this.cursor.f64() };
  }

  /** An empty array has no position. */
  private arrayLength(): number {
    const { cursor, tables } = this;
    if (cursor.at === 0) return 0;
    if (tables.version < RANKLESS_ARRAYS_SINCE) cursor.u32();
    return tables.version < LONG_COUNTS_SINCE ? cursor.u32() : cursor.i64();
  }

  private skipDictionary(): void {
    const { cursor } = this;
    for (let left = cursor.count(20); left > 0; left--) {
      cursor.u32();
      cursor.jump();
      cursor.bytes(8);
    }
  }

  private listOp<T>(rep: ValueRep, type: number, readItem: () => T): ListOp<T> {
    const header = this.seek(rep, type).u8();
    const edits: ListOp<T> = header & IS_EXPLICIT ? { explicit: [] } : {};
    for (const [part, bit] of LIST_PARTS) if (header & bit) edits[part] = this.cursor.list(4, readItem);
    return edits;
  }
}
