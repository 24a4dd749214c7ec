// IEEE 754 half-precision floats, which Node 20 has no array for.

function halfValue(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

/** The value of each half, by its bits. */
export const HALF_VALUES = new Float32Array(65_536).map((_, bits) => halfValue(bits));

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

/** The bits of the nearest half. */
export function toHalf(value: number): number {
  float[0] = value;
  const sign = (floatBits[0] >>> 16) & 0x8000;
  const magnitude = floatBits[0] & 0x7fffffff;
  const exponent = (magnitude >> 23) - 127;
  if (exponent > 15) return sign | (Number.isNaN(value) ? 0x7e00 : 0x7c00);
  if (exponent < -14) return sign | Math.round(Math.abs(value) * 2 ** 24);
  const tieToEven = (magnitude >> 13) & 1;
  return sign | ((magnitude - ((127 - 15) << 23) + 0xfff + tieToEven) >> 13);
}

/** A function as a table from half to half. Infinities and NaNs become zero, as in OpenEXR's own tables. */
export function halfTable(map: (value: number) => number): Uint16Array {
  return new Uint16Array(65_536).map((_, bits) =>
    Number.isFinite(HALF_VALUES[bits]) ? toHalf(map(HALF_VALUES[bits])) : 0,
  );
}
