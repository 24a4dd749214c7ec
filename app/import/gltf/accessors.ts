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

export function toFloats(accessor: Accessor): Float32Array {
  const values = accessor.getArray() ?? new Float32Array();
  if (values instanceof Float32Array) return values;
  const floats = new Float32Array(values);
  const unit = accessor.getNormalized() ? UNIT[accessor.getComponentType()] : undefined;
  if (unit) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / unit, -1);
  return floats;
}
