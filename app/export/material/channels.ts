// Moves channels of cached textures into the channels of a new image.
import type { TextureSlot, WrapMode } from '../../document/material';
import type { Image } from '../../import/cache-layout';
import { NO_TRANSFORM } from '../../import/material/material-request';
import { linearToSrgb, srgbToLinear } from '../../document/color';
import { transformBetween, type Mapping, type UvTransform } from './mapping';

export const ALPHA = 3;

/** Where one channel of the new image comes from. */
export interface Feed extends Mapping {
  texture: string;
  channel: number;
  decodeSrgb: boolean;
  invert: boolean;
  gain: number;
  encodeSrgb: boolean;
}

/** All that decides a new image. A channel with no feed is white. */
export interface Packing {
  width: number;
  height: number;
  mapping: Mapping;
  feeds: (Feed | null)[];
}

export type ImageReader = (texture: string) => Image;

export function feedOf(slot: TextureSlot, channel: number, changes: Partial<Feed> = {}): Feed {
  const { texture, uvSet, transform, wrapU, wrapV, nearest } = slot;
  const decodeSrgb = slot.colorSpace === 'srgb' && channel !== ALPHA;
  const plain = { channel, decodeSrgb, invert: false, gain: 1, encodeSrgb: false };
  return { texture, uvSet, transform, wrapU, wrapV, nearest, ...plain, ...changes };
}

export const keepsBytes = ({ decodeSrgb, invert, gain, encodeSrgb }: Feed): boolean =>
  decodeSrgb === encodeSrgb && !invert && gain === 1;

/** For each byte of the source, the new value from 0 to 1. */
function curveOf({ decodeSrgb, invert, gain, encodeSrgb }: Feed): Float32Array {
  return new Float32Array(256).map((_, byte) => {
    const linear = decodeSrgb ? srgbToLinear(byte / 255) : byte / 255;
    const value = Math.min((invert ? 1 - linear : linear) * gain, 1);
    return encodeSrgb ? linearToSrgb(value) : value;
  });
}

function wrapped(index: number, size: number, mode: WrapMode): number {
  if (index >= 0 && index < size) return index;
  if (mode === 'clamp') return index < 0 ? 0 : size - 1;
  const period = mode === 'repeat' ? size : 2 * size;
  const within = ((index % period) + period) % period;
  return within < size ? within : period - 1 - within;
}

/** Reads a feed from 0 to 1, filtered, at a place in its image. */
export function samplerOf(feed: Feed, { width, height, texels }: Image): (u: number, v: number) => number {
  const { channel, wrapU, wrapV, nearest } = feed;
  const curve = curveOf(feed);
  const at = (x: number, y: number): number =>
    curve[texels[(wrapped(y, height, wrapV) * width + wrapped(x, width, wrapU)) * 4 + channel]];
  if (nearest) return (u, v) => at(Math.floor(u * width), Math.floor(v * height));
  return (u, v) => {
    const x = Math.floor(u * width - 0.5);
    const y = Math.floor(v * height - 0.5);
    const right = u * width - 0.5 - x;
    const down = v * height - 0.5 - y;
    const above = at(x, y) * (1 - right) + at(x + 1, y) * right;
    return above * (1 - down) + (at(x, y + 1) * (1 - right) + at(x + 1, y + 1) * right) * down;
  };
}

function copyChannel(feed: Feed, source: Image, { texels }: Image, channel: number): void {
  const bytes = Uint8Array.from(curveOf(feed), (value) => Math.round(255 * value));
  for (let at = 0; at < texels.length; at += 4) texels[at + channel] = bytes[source.texels[at + feed.channel]];
}

function resampleChannel(feed: Feed, source: Image, image: Image, channel: number, t: UvTransform): void {
  const { width, height, texels } = image;
  const sample = samplerOf(feed, source);
  for (let y = 0, at = channel; y < height; y++) {
    const v = (y + 0.5) / height;
    for (let x = 0; x < width; x++, at += 4) {
      const u = (x + 0.5) / width;
      texels[at] = 255 * sample(t[0] * u + t[1] * v + t[2], t[3] * u + t[4] * v + t[5]) + 0.5;
    }
  }
}

function fillWithMean(feed: Feed, source: Image, { texels }: Image, channel: number): void {
  const curve = curveOf(feed);
  let sum = 0;
  for (let at = feed.channel; at < source.texels.length; at += 4) sum += curve[source.texels[at]];
  const mean = Math.round((255 * sum) / (source.width * source.height));
  for (let at = channel; at < texels.length; at += 4) texels[at] = mean;
}

/** A feed on another UV set gives its mean, or as alpha nothing: a mean could cut the whole surface away. */
export function packChannels({ width, height, mapping, feeds }: Packing, read: ImageReader): Image {
  const image = { width, height, texels: new Uint8Array(width * height * 4).fill(255) };
  for (const [channel, feed] of feeds.entries()) {
    if (!feed) continue;
    const source = read(feed.texture);
    const between = transformBetween(mapping, feed);
    const isAligned = between?.every((value, at) => value === NO_TRANSFORM[at]);
    if (isAligned && source.width === width && source.height === height) copyChannel(feed, source, image, channel);
    else if (between) resampleChannel(feed, source, image, channel, between);
    else if (channel !== ALPHA) fillWithMean(feed, source, image, channel);
  }
  return image;
}
