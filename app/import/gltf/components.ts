import { load, partOf, type Bytes } from './buffers';

/** By component type: its array, and the integer that stands for 1 in a normalised accessor. */
export const COMPONENTS = {
  5120: { array: Int8Array, unit: 127 },
  5121: { array: Uint8Array, unit: 255 },
  5122: { array: Int16Array, unit: 32_767 },
  5123: { array: Uint16Array, unit: 65_535 },
  5125: { array: Uint32Array, unit: null },
  5126: { array: Float32Array, unit: null },
} as const;

export const ELEMENT_SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

export type ComponentType = keyof typeof COMPONENTS;
export type StoredValues = Float32Array | Uint32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

export interface Encoding {
  componentType: ComponentType;
  normalized?: boolean;
}

/** Elements of `size` numbers each. The values may be shared, and must not be changed. */
export interface Elements {
  values: Float32Array;
  size: number;
}

export const componentBytes = (type: ComponentType): number => COMPONENTS[type].array.BYTES_PER_ELEMENT;

/** Views a buffer, which it takes over. */
export function storedValues(type: ComponentType, bytes: Uint8Array): StoredValues {
  return new COMPONENTS[type].array(bytes.buffer as ArrayBuffer);
}

export function toFloats(values: StoredValues, { componentType, normalized }: Encoding): Float32Array {
  if (values instanceof Float32Array) return values;
  const floats = new Float32Array(values);
  const { unit } = COMPONENTS[componentType];
  if (normalized && unit) for (let i = 0; i < floats.length; i++) floats[i] = Math.max(floats[i] / unit, -1);
  return floats;
}

/** Interleaved data is read in blocks that stay in the processor's cache. */
const BLOCK_BYTES = 2 ** 20;

/** Reads `count` items that lie `stride` bytes apart, with nothing between them in the result. */
export function packedItems(source: Bytes, count: number, itemBytes: number, stride: number): Uint8Array {
  if (stride === itemBytes) return load(partOf(source, 0, count * itemBytes));
  const Words = (itemBytes | stride) % 4 === 0 ? Uint32Array : Uint8Array;
  const [itemWords, strideWords] = [itemBytes / Words.BYTES_PER_ELEMENT, stride / Words.BYTES_PER_ELEMENT];
  const packed = new Words(count * itemWords);
  const itemsInBlock = Math.ceil(BLOCK_BYTES / stride);
  for (let first = 0, to = 0; first < count; first += itemsInBlock) {
    const blockBytes = (Math.min(itemsInBlock, count - first) - 1) * stride + itemBytes;
    const block = new Words(load(partOf(source, first * stride, blockBytes)).buffer as ArrayBuffer);
    for (let from = 0; from + itemWords <= block.length; from += strideWords) {
      for (let k = 0; k < itemWords; k++) packed[to++] = block[from + k];
    }
  }
  return new Uint8Array(packed.buffer);
}
