export interface TinyHair {
  /** The positions of each strand's points, flat. */
  strands: number[][];
  thickness?: number[];
  transparency?: number[];
  colors?: number[];
  /** Takes the place of the array of segment counts. */
  segments?: number;
  /** The header's thickness, transparency, red, green and blue. */
  defaults?: number[];
}

/** A file in Cem Yuksel's format. */
export function hairFile({ strands, segments, defaults = [0.1, 0, 1, 1, 1], ...rest }: TinyHair): Buffer {
  const points = strands.flat();
  const arrays = [
    segments === undefined ? Uint16Array.from(strands, ({ length }) => length / 3 - 1) : undefined,
    ...[points, rest.thickness, rest.transparency, rest.colors].map((values) => values && Float32Array.from(values)),
  ];
  const flags = arrays.reduce((bits, array, bit) => (array ? bits | (1 << bit) : bits), 0);
  const counts = Uint32Array.of(strands.length, points.length / 3, flags, segments ?? 0);
  const pieces = [counts, Float32Array.from(defaults), new Uint8Array(88), ...arrays.filter((array) => !!array)];
  return Buffer.concat([Buffer.from('HAIR'), ...pieces.map(({ buffer }) => new Uint8Array(buffer))]);
}
