/** The types of PLY, as numbers, so that a loop can switch on one at no cost. */
export enum Scalar {
  Int8,
  Uint8,
  Int16,
  Uint16,
  Int32,
  Uint32,
  Float32,
  Float64,
  Int64,
  Uint64,
}

export const SCALAR_BYTES = [1, 1, 2, 2, 4, 4, 4, 8, 8, 8];

/** In the order of `Scalar`. The 64-bit integers are not in the specification, but NumPy's users write them. */
const SPELLINGS = [
  'char int8',
  'uchar uint8',
  'short int16',
  'ushort uint16',
  'int int32',
  'uint uint32',
  'float float32',
  'double float64',
  'int64',
  'uint64',
];

export const SCALAR_NAMES = new Map<string, Scalar>(
  SPELLINGS.flatMap((names, type) => names.split(' ').map((name) => [name, type] as const)),
);

export function readScalar(view: DataView, at: number, type: Scalar, isLittleEndian: boolean): number {
  switch (type) {
    case Scalar.Float32:
      return view.getFloat32(at, isLittleEndian);
    case Scalar.Int32:
      return view.getInt32(at, isLittleEndian);
    case Scalar.Uint8:
      return view.getUint8(at);
    case Scalar.Uint32:
      return view.getUint32(at, isLittleEndian);
    case Scalar.Float64:
      return view.getFloat64(at, isLittleEndian);
    case Scalar.Uint16:
      return view.getUint16(at, isLittleEndian);
    case Scalar.Int16:
      return view.getInt16(at, isLittleEndian);
    case Scalar.Int8:
      return view.getInt8(at);
    case Scalar.Int64:
      return Number(view.getBigInt64(at, isLittleEndian));
    case Scalar.Uint64:
      return Number(view.getBigUint64(at, isLittleEndian));
  }
}
