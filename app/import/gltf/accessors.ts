import type { Accessor } from '@gltf-transform/core';

/** By component type, the integer that stands for 1 in a normalised accessor. */
const UNIT: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32_767, 5123: 65_535 };

/** Reads accessors as floats, each only once: many primitives may share one. The results must not be changed. */
export class FloatReader {
  private readonly known = new WeakMap<Accessor, Float32Array>();

  read(accessor: Accessor): Float32Array {
    const values = this.known.get(accessor) ?? toFloats(accessor);
    this.known.set(accessor, values);
    return values;
  }
}

type StoredValues = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

/** The library's own type also names Float16Array, which the schema rules out and Node 20 lacks. */
export function storedValues(accessor: Accessor): StoredValues {
  return (accessor.getArray() as StoredValues | null) ?? new Float32Array();
}

export function toFloats(accessor: Accessor): Float32Array {
  const values = storedValues(accessor);
  if (values instanceof Float32Array) return values;
  const floats = new Float32Array(values);
  const unit = accessor.getNormalized() ? UNIT[accessor.getComponentType()] : undefined;
  if (unit) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / unit, -1);
  return floats;
}
