// The numeric values of a crate file.
import { HALF_VALUES } from '../../environment/exr/half';
import type { Numbers } from '../layer';
import { readPackedInts, readPackedLongs } from './compression';
import { damaged, itemOf, type Cursor } from './cursor';

type Scalar = 'byte' | 'int' | 'uint' | 'long' | 'half' | 'float' | 'double';

export interface NumberType {
  scalar: Scalar;
  /** The numbers in one item. */
  size: number;
  isMatrix?: boolean;
}

const SCALARS: Record<Scalar, { bytes: number; decode: (buffer: ArrayBufferLike) => Numbers }> = {
  byte: { bytes: 1, decode: (buffer) => new Int32Array(new Uint8Array(buffer)) },
  int: { bytes: 4, decode: (buffer) => new Int32Array(buffer) },
  uint: { bytes: 4, decode: (buffer) => new Float64Array(new Uint32Array(buffer)) },
  long: { bytes: 8, decode: (buffer) => Float64Array.from(new BigInt64Array(buffer), Number) },
  half: {
    bytes: 2,
    decode: (buffer) => Float32Array.from(new Uint16Array(buffer), (bits) => HALF_VALUES[bits]),
  },
  float: { bytes: 4, decode: (buffer) => new Float32Array(buffer) },
  double: { bytes: 8, decode: (buffer) => new Float64Array(buffer) },
};

const run = (first: number, size: number, scalars: Scalar[]): [number, NumberType][] =>
  scalars.map((scalar, i) => [first + i, { scalar, size }]);

/** By the codes of OpenUSD's crateDataTypes.h. */
export const NUMBER_TYPES = new Map<number, NumberType>([
  ...run(1, 1, ['byte', 'byte', 'int', 'uint', 'long', 'long', 'half', 'float', 'double']),
  ...[2, 3, 4].map((side): [number, NumberType] => [11 + side, { scalar: 'double', size: side ** 2, isMatrix: true }]),
  // Quaternions.
  ...run(16, 4, ['double', 'float', 'half']),
  ...[2, 3, 4].flatMap((size) => run(11 + 4 * size, size, ['double', 'float', 'half', 'int'])),
  // A specifier, and a time code.
  ...run(42, 1, ['int']),
  ...run(56, 1, ['double']),
]);

/** Shorter arrays are stored plainly, even if they are marked as compressed. */
const SHORTEST_PACKED = 16;

export function readPlainNumbers(cursor: Cursor, { scalar, size }: NumberType, count: number): Numbers {
  const { bytes, decode } = SCALARS[scalar];
  return decode(cursor.copy(bytes * size * count));
}

/** A value that fits in four bytes as it is, or as a float, an int, or a signed byte for each component. */
export function inlinedNumbers(word: number, { scalar, size, isMatrix }: NumberType): Numbers {
  const { buffer } = Uint32Array.of(word);
  const { bytes, decode } = SCALARS[scalar];
  if (bytes * size <= 4) return decode(buffer.slice(0, bytes * size));
  if (size === 1) return new Float64Array(scalar === 'long' ? new Int32Array(buffer) : new Float32Array(buffer));
  const components = new Int8Array(buffer);
  const values = decode(new ArrayBuffer(bytes * size));
  const side = isMatrix ? Math.sqrt(size) : size;
  for (let i = 0; i < side; i++) values[isMatrix ? i * (side + 1) : i] = components[i];
  return values;
}

export function readPackedNumbers(cursor: Cursor, type: NumberType, count: number): Numbers {
  const { scalar, size } = type;
  if (count < SHORTEST_PACKED || size > 1 || scalar === 'byte') return readPlainNumbers(cursor, type, count);
  if (scalar === 'long') return readPackedLongs(cursor, count);
  if (scalar === 'int' || scalar === 'uint') return SCALARS[scalar].decode(readPackedInts(cursor, count).buffer);

  // Reals are packed if they are all whole, or if few differ.
  const Store = scalar === 'double' ? Float64Array : Float32Array;
  const method = String.fromCharCode(cursor.u8());
  if (method === 'i') return new Store(readPackedInts(cursor, count));
  if (method !== 't') throw damaged('an array is compressed in an unknown way');
  const table = readPlainNumbers(cursor, type, cursor.u32());
  const indices = readPackedInts(cursor, count);
  return new Store(count).map((_, i) => itemOf(table, indices[i], 'number'));
}
