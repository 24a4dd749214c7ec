export interface LasPoint {
  /** In hundredths, from the offset. */
  at: number[];
  intensity?: number;
  kind?: number;
  color?: number[];
  isWithheld?: boolean;
}

export interface LasOptions {
  format?: number;
  extraBytes?: number;
  /** In place of the true one. */
  count?: number;
  scale?: number[];
  offset?: number[];
  geoKeys?: Record<number, number>;
  wkt?: string;
}

const SIZES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
const COLORS_AT = [0, 0, 20, 28, 0, 28, 0, 30, 30, 0, 30];

function projectionRecord(id: number, data: Uint8Array, headBytes: number): Buffer {
  const head = Buffer.alloc(headBytes);
  head.write('LASF_Projection', 2);
  head.writeUInt16LE(id, 18);
  head.writeUInt16LE(data.length, 20);
  return Buffer.concat([head, data]);
}

function pointRecord({ at, intensity = 0, kind = 0, color = [], isWithheld }: LasPoint, format: number, size: number) {
  const record = Buffer.alloc(size).fill(0xee, SIZES[format]);
  at.forEach((value, axis) => record.writeInt32LE(value, 4 * axis));
  record.writeUInt16LE(intensity, 12);
  // The other flags are set, and must not count.
  if (format < 6) record[15] = kind | (isWithheld ? 0xe0 : 0x60);
  else record.set([isWithheld ? 0x0f : 0x0b, kind], 15);
  if (COLORS_AT[format])
    color.forEach((value, channel) => record.writeUInt16LE(value, COLORS_AT[format] + 2 * channel));
  return record;
}

/** LAS 1.2 up to format 5 and 1.4 from there, where the WKT follows the points. */
export function tinyLas(points: LasPoint[], options: LasOptions = {}): Buffer {
  const { format = 3, extraBytes = 0, count = points.length, geoKeys, wkt } = options;
  const { scale = [0.01, 0.01, 0.01], offset = [500_000, 4_200_000, 0] } = options;
  const keys = Object.entries(geoKeys ?? {}).flatMap(([key, value]) => [Number(key), 0, 1, value]);
  const directory = new Uint8Array(Uint16Array.of(1, 1, 0, keys.length / 4, ...keys).buffer);
  const before = geoKeys ? projectionRecord(34_735, directory, 54) : Buffer.of();
  const data = Buffer.concat(points.map((point) => pointRecord(point, format, SIZES[format] + extraBytes)));
  const head = Buffer.alloc(format < 6 ? 227 : 375);
  head.write('LASF');
  head.set([1, format < 6 ? 2 : 4], 24);
  head.writeUInt16LE(head.length, 94);
  head.writeUInt32LE(head.length + before.length, 96);
  head.writeUInt32LE(geoKeys ? 1 : 0, 100);
  head[104] = format;
  head.writeUInt16LE(SIZES[format] + extraBytes, 105);
  head.writeUInt32LE(count, format < 6 ? 107 : 247);
  [...scale, ...offset, ...offset.flatMap((value) => [value, value])].forEach((value, i) =>
    head.writeDoubleLE(value, 131 + 8 * i),
  );
  if (wkt === undefined) return Buffer.concat([head, before, data]);
  head.writeUInt32LE(head.length + before.length + data.length, 235);
  head.writeUInt32LE(1, 243);
  return Buffer.concat([head, before, data, projectionRecord(2112, Buffer.from(wkt), 60)]);
}
