// The headers and chunk tables of "OpenEXR File Layout". Nothing here allocates more than the file's own size warrants.
import { LIMITS, checkImageSize, checkLimit } from '../../limits';
import { PIXEL_TYPES, blockBytes, type Area, type Channel } from './block';
import { compressionOf, type Compression } from './compressions';
import { Cursor, DAMAGED } from './cursor';

const TILED = 0x200;
const DEEP = 0x800;
const MULTI_PART = 0x1000;
const MOST_CHANNELS = 1024;
const CUT_SHORT = 'it is cut short: its data runs past the end of the file';

/** One image of a file. */
export interface Part {
  attributes: Map<string, Buffer>;
  channels: Channel[];
  deep: boolean;
  tiled: boolean;
  /** In a file of several parts, the number that each of its chunks starts with. */
  number: number | null;
  /** Where its table of chunk offsets starts. */
  table: number;
}

export interface Chunk {
  area: Area;
  packed: Buffer;
}

export interface Layout {
  window: Area;
  compression: Compression;
  /** Of the finest level. They cover the window exactly once. */
  chunks: Chunk[];
}

function readAttributes(cursor: Cursor): Part['attributes'] {
  const attributes = new Map<string, Buffer>();
  for (let name = cursor.name(); name !== ''; name = cursor.name()) {
    cursor.name();
    attributes.set(name, cursor.take(cursor.int32()));
  }
  return attributes;
}

function attribute(attributes: Part['attributes'], name: string): Cursor {
  const value = attributes.get(name);
  if (!value) throw new Error(`its OpenEXR header has no "${name}"`);
  return new Cursor(value);
}

function readChannels(cursor: Cursor): Channel[] {
  const channels: Channel[] = [];
  for (let name = cursor.name(); name !== ''; name = cursor.name()) {
    const [code, flags, xSampling, ySampling] = Array.from({ length: 4 }, () => cursor.int32());
    const type = PIXEL_TYPES[code];
    if (!type || xSampling < 1 || ySampling < 1) throw new Error(DAMAGED);
    channels.push({ name, type, perceptual: (flags & 255) !== 0, xSampling, ySampling });
  }
  checkLimit(channels.length, MOST_CHANNELS, 'channels');
  return channels;
}

export function readParts(bytes: Buffer): Part[] {
  const cursor = new Cursor(bytes, CUT_SHORT, 4);
  const flags = cursor.int32();
  const several = (flags & MULTI_PART) !== 0;
  const headers = [readAttributes(cursor)];
  while (several && headers[headers.length - 1].size > 0) headers.push(readAttributes(cursor));
  if (several) headers.pop();
  return headers.map((attributes, index) => {
    const type = attributes.get('type')?.toString() ?? '';
    return {
      attributes,
      channels: readChannels(attribute(attributes, 'channels')),
      deep: several ? type.startsWith('deep') : (flags & DEEP) !== 0,
      tiled: several ? type === 'tiledimage' : (flags & TILED) !== 0,
      number: several ? index : null,
      table: cursor.skip(several ? 8 * attribute(attributes, 'chunkCount').int32() : 0),
    };
  });
}

function dataWindow({ attributes }: Part): Area {
  const box = attribute(attributes, 'dataWindow');
  const [left, top, right, bottom] = Array.from({ length: 4 }, () => box.int32());
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

function tileSize({ attributes }: Part): [number, number] {
  const description = attribute(attributes, 'tiles');
  const [width, height] = [description.int32(), description.int32()];
  if (width < 1 || height < 1) throw new Error(DAMAGED);
  return [width, height];
}

function samplingFits({ xSampling, ySampling }: Channel, window: Area, tiled: boolean): boolean {
  if (tiled) return xSampling === 1 && ySampling === 1;
  const rests = [window.left % xSampling, window.width % xSampling, window.top % ySampling, window.height % ySampling];
  return rests.every((rest) => rest === 0);
}

/** Refuses a part that does not hold all that it lists. Whatever the line order, the table runs from the top left. */
export function readLayout(bytes: Buffer, part: Part): Layout {
  const window = dataWindow(part);
  checkImageSize(window.width, window.height, LIMITS.texturePixels);
  if (!part.channels.every((channel) => samplingFits(channel, window, part.tiled))) throw new Error(DAMAGED);
  const compression = compressionOf(attribute(part.attributes, 'compression').uint8());
  const [across, down] = part.tiled ? tileSize(part) : [window.width, compression.lines];
  const table = new Cursor(bytes, CUT_SHORT, part.table);
  const chunks: Chunk[] = [];
  for (let y = 0; y < window.height; y += down) {
    for (let x = 0; x < window.width; x += across) {
      const [width, height] = [Math.min(across, window.width - x), Math.min(down, window.height - y)];
      const area = { left: window.left + x, top: window.top + y, width, height };
      const offset = table.uint64();
      if (offset === 0) throw new Error('it is unfinished: the program that wrote it left out some of its pixels');
      const cursor = new Cursor(bytes, CUT_SHORT, offset);
      const label = part.tiled ? [x / across, y / down, 0, 0] : [area.top];
      if (part.number !== null) label.unshift(part.number);
      if (label.some((expected) => cursor.int32() !== expected)) throw new Error(DAMAGED);
      const packed = cursor.take(cursor.int32());
      const size = blockBytes(area, part.channels);
      if (size > packed.length * compression.bestRatio) {
        throw new Error('its header promises more pixels than its data holds');
      }
      checkLimit(size, LIMITS.bufferBytes, 'bytes in one tile or strip');
      chunks.push({ area, packed });
    }
  }
  return { window, compression, chunks };
}
