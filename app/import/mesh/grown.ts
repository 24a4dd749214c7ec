/** `array` if it has room for `length` numbers, or else a copy with room to spare. New places hold zero. */
export function grown<T extends Float32Array | Uint32Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(length + (length >> 1));
  larger.set(array);
  return larger;
}
