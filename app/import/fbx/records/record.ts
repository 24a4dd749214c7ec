import type { FileRange } from '../../files/file-range';
import { LIMITS, checkLimit } from '../../limits';

export type Numbers = Float64Array | Float32Array | Int32Array | Uint32Array;

export interface NumbersType<T extends Numbers> {
  new (length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** An array that stays in the file until it is asked for. Its length is no more than its bytes could hold. */
export interface StoredArray {
  length: number;
  readInto: (target: Numbers) => Promise<void> | void;
}

/** An embedded file or a very long string, left in the file. */
export interface StoredBytes {
  range: FileRange;
  isBase64: boolean;
}

/** Only whole numbers that a double cannot hold are bigints, so equal ids are equal keys. */
export type Value = number | bigint | string | StoredArray | StoredBytes;

/** What both encodings are made of. Each call of `children` reads them again, so that a large tree is never held. */
export interface FbxRecord {
  name: string;
  values: Value[];
  children: () => FbxRecord[];
}

export interface RecordFile {
  /** Such as 7400, for 7.4. Only the binary encoding gives it outside the records. */
  version?: number;
  isText: boolean;
  sections: FbxRecord[];
}

/** The name of the record that holds an embedded file. */
export const CONTENT = 'Content';

export const noChildren = (): FbxRecord[] => [];

export const narrowed = (whole: bigint): number | bigint =>
  Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;

export const isStoredArray = (value?: Value): value is StoredArray => typeof value === 'object' && 'length' in value;
export const isStoredBytes = (value?: Value): value is StoredBytes => typeof value === 'object' && 'range' in value;

export const asText = (value?: Value): string => (typeof value === 'string' ? value : '');

export function asNumber(value?: Value): number | undefined {
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}

/** The children of a record, by name. */
export class Fields {
  constructor(readonly records: FbxRecord[]) {}

  static of(record?: FbxRecord): Fields {
    return new Fields(record?.children() ?? []);
  }

  find(name: string): FbxRecord | undefined {
    return this.records.find((record) => record.name === name);
  }

  all(name: string): FbxRecord[] {
    return this.records.filter((record) => record.name === name);
  }

  inside(name: string): Fields {
    return Fields.of(this.find(name));
  }

  text(name: string): string {
    return asText(this.find(name)?.values[0]);
  }

  number(name: string): number | undefined {
    return asNumber(this.find(name)?.values[0]);
  }

  lengthOf(name: string): number {
    const values = this.find(name)?.values ?? [];
    return isStoredArray(values[0]) ? values[0].length : values.length;
  }

  /** Empty if there is no such record. Version 6 has no arrays, and lists the numbers as values. */
  async numbers<T extends Numbers>(name: string, Type: NumbersType<T>): Promise<T> {
    const values = this.find(name)?.values ?? [];
    const length = this.lengthOf(name);
    checkLimit(length * Type.BYTES_PER_ELEMENT, LIMITS.bufferBytes, `bytes in one array of ${name}`);
    const numbers = new Type(length);
    if (isStoredArray(values[0])) await values[0].readInto(numbers);
    else values.forEach((value, index) => (numbers[index] = asNumber(value) ?? NaN));
    return numbers;
  }
}
