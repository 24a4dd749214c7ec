import { HALF_VALUES } from './half';

/** In the order of their codes. */
export const PIXEL_TYPES = ['uint', 'half', 'float'] as const;

export interface Channel {
  name: string;
  type: (typeof PIXEL_TYPES)[number];
  /** Its values are perceptually linear, so lossy compressions treat it otherwise. */
  perceptual: boolean;
  /** It has samples only in the columns and rows whose numbers these divide. */
  xSampling: number;
  ySampling: number;
}

/** In the file's pixel coordinates. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** One channel's samples in a block, row by row, as the file's 16-bit words. */
export interface Plane {
  channel: Channel;
  width: number;
  height: number;
  words: Uint16Array;
}

/** A tile, or some scan lines. The planes lie one after another in `words`. */
export interface Block extends Area {
  planes: Plane[];
  words: Uint16Array;
}

export const sampleWords = ({ type }: Channel): number => (type === 'half' ? 1 : 2);

export const bytesOf = (words: Uint16Array): Uint8Array =>
  new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

const multiples = (start: number, length: number, of: number): number =>
  Math.floor((start + length - 1) / of) - Math.floor((start - 1) / of);

export function planeSize(area: Area, channel: Channel): { width: number; height: number } {
  return {
    width: multiples(area.left, area.width, channel.xSampling),
    height: multiples(area.top, area.height, channel.ySampling),
  };
}

function planeWords(area: Area, channel: Channel): number {
  const { width, height } = planeSize(area, channel);
  return width * height * sampleWords(channel);
}

export function blockBytes(area: Area, channels: Channel[]): number {
  return channels.reduce((sum, channel) => sum + 2 * planeWords(area, channel), 0);
}

export function emptyBlock(area: Area, channels: Channel[]): Block {
  const words = new Uint16Array(blockBytes(area, channels) / 2);
  let end = 0;
  const planes = channels.map((channel) => ({
    channel,
    ...planeSize(area, channel),
    words: words.subarray(end, (end += planeWords(area, channel))),
  }));
  return { ...area, planes, words };
}

/** Every row of every plane, in the order of an uncompressed chunk: line by line, and in a line channel by channel. */
export function* rowsInFileOrder({ top, height, planes }: Block): Generator<[Channel, Uint16Array]> {
  for (let line = 0; line < height; line++) {
    for (const { channel, width, words } of planes) {
      if ((top + line) % channel.ySampling !== 0) continue;
      const length = width * sampleWords(channel);
      const start = multiples(top, line, channel.ySampling) * length;
      yield [channel, words.subarray(start, start + length)];
    }
  }
}

/** An integer is a fraction of its range, as OpenImageIO writes and reads it. */
export function planeValues({ channel, words }: Plane): Float32Array {
  const values = new Float32Array(words.length / sampleWords(channel));
  if (channel.type === 'float') new Uint16Array(values.buffer).set(words);
  else if (channel.type === 'half') for (let i = 0; i < values.length; i++) values[i] = HALF_VALUES[words[i]];
  else for (let i = 0; i < values.length; i++) values[i] = (words[2 * i] + words[2 * i + 1] * 65_536) / 0xffffffff;
  return values;
}
