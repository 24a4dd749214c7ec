// Writes the subset of "OpenEXR File Layout" that a render needs: one part, scan lines, float channels, ZIP.
import { deflateSync } from 'node:zlib';

const MAGIC = 20000630;
const VERSION = 2;
const FLOAT_PIXELS = 2;
const ZIP_COMPRESSION = 3;
const ZIP_BLOCK_ROWS = 16;
const INCREASING_Y = 0;

export interface ExrExtras {
  /** Beside R, G, B and A, by name. Each holds one value a pixel. */
  channels?: Record<string, Float32Array>;
  /** Attributes of the header, by name. */
  lists?: Record<string, string[]>;
}

interface Channel {
  name: string;
  values: Float32Array;
  /** From one pixel's value to the next's. */
  stride: number;
}

const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string): Buffer => Buffer.from(`${value}\0`);

function attribute(name: string, type: string, value: Buffer): Buffer {
  return Buffer.concat([text(name), text(type), ints(value.length), value]);
}

const stringVector = (list: string[]): Buffer =>
  Buffer.concat(list.flatMap((item) => [ints(Buffer.byteLength(item)), Buffer.from(item)]));

function header(width: number, height: number, channels: Channel[], lists: ExrExtras['lists'] = {}): Buffer {
  const entries = channels.flatMap(({ name }) => [text(name), ints(FLOAT_PIXELS, 0, 1, 1)]);
  const window = ints(0, 0, width - 1, height - 1);
  return Buffer.concat([
    ints(MAGIC, VERSION),
    attribute('channels', 'chlist', Buffer.concat([...entries, text('')])),
    attribute('compression', 'compression', Buffer.of(ZIP_COMPRESSION)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', Buffer.of(INCREASING_Y)),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    ...Object.entries(lists).map(([name, list]) => attribute(name, 'stringvector', stringVector(list))),
    text(''),
  ]);
}

/** Each row holds one whole channel after another. */
function planarRows(channels: Channel[], width: number, top: number, rows: number): Uint8Array {
  const planar = new Float32Array(channels.length * width * rows);
  let next = 0;
  for (let first = top * width; next < planar.length; first += width) {
    for (const { values, stride } of channels) {
      for (let x = 0; x < width; x++) planar[next++] = values[(first + x) * stride];
    }
  }
  return new Uint8Array(planar.buffer);
}

/** Even bytes, then odd bytes, as differences, deflated. A block that would grow is stored as it is. */
function compress(raw: Uint8Array): Uint8Array {
  const half = raw.length / 2;
  const split = new Uint8Array(raw.length);
  for (let i = 0; i < half; i++) {
    split[i] = raw[2 * i];
    split[half + i] = raw[2 * i + 1];
  }
  for (let i = split.length - 1; i > 0; i--) split[i] = split[i] - split[i - 1] + 128;
  const deflated = deflateSync(split, { level: 4 });
  return deflated.length < raw.length ? deflated : raw;
}

/**
 * `rgba` runs from the top row. Returns the file in pieces, to be written one after another. It can be gigabytes, so
 * each block that fits is stored over the rows that it was made from, and `rgba` is lost.
 */
export function encodeExr(rgba: Float32Array, width: number, height: number, extras: ExrExtras = {}): Uint8Array[] {
  // The format demands this order.
  const channels = [
    ...[...'RGBA'].map((name, place) => ({ name, values: rgba.subarray(place), stride: 4 })),
    ...Object.entries(extras.channels ?? {}).map(([name, values]) => ({ name, values, stride: 1 })),
  ].sort((a, b) => (a.name < b.name ? -1 : 1));
  const head = header(width, height, channels, extras.lists);
  const offsets = Buffer.alloc(Math.ceil(height / ZIP_BLOCK_ROWS) * 8);
  const pieces: Uint8Array[] = [head, offsets];
  let offset = head.length + offsets.length;
  for (let top = 0; top < height; top += ZIP_BLOCK_ROWS) {
    const rows = rgba.subarray(top * width * 4, (top + ZIP_BLOCK_ROWS) * width * 4);
    const compressed = compress(planarRows(channels, width, top, rows.length / 4 / width));
    const fits = compressed.length <= rows.byteLength;
    const data = fits ? new Uint8Array(rows.buffer, rows.byteOffset, compressed.length) : compressed;
    if (fits) data.set(compressed);
    const label = ints(top, data.length);
    pieces.push(label, data);
    offsets.writeBigUInt64LE(BigInt(offset), (top / ZIP_BLOCK_ROWS) * 8);
    offset += label.length + data.length;
  }
  return pieces;
}
