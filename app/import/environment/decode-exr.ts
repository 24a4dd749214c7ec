// OpenEXR. No package for Node reads all of it: three's loader misreads or refuses layers, mixed types, integers,
// rip-maps and most luminance-chroma files, exrs lacks DWA, and hdrify lacks tiles.
import type { Image } from '../cache-layout';
import { emptyBlock, planeValues, type Area, type Block, type Channel } from './exr/block';
import { choosePicture } from './exr/choose-picture';
import { readLayout, readParts, type Layout } from './exr/layout';
import { unpackRaw } from './exr/simple-codecs';
import { putSubsampled } from './exr/subsampled';
import { environmentImage, type FloatSource, type PutRun } from './float-source';

/** Each with only the planes of the `wanted` channels, in that order. */
function* unpackBlocks({ chunks, compression }: Layout, channels: Channel[], wanted: number[]): Generator<Block> {
  for (const { area, packed } of chunks) {
    const block = emptyBlock(area, channels);
    // A chunk that would not shrink is stored as it is.
    (packed.length === block.words.byteLength ? unpackRaw : compression.unpack)(packed, block);
    yield { ...block, planes: wanted.map((index) => block.planes[index]) };
  }
}

function putBlock({ left, top, width, height, planes }: Block, window: Area, put: PutRun): void {
  const components = planes.map(planeValues);
  const run = new Float32Array(width * 4).fill(1);
  for (let y = 0; y < height; y++) {
    components.forEach((values, component) => {
      for (let from = y * width, to = component; to < run.length; to += 4) run[to] = values[from++];
    });
    put(run, (top - window.top + y) * window.width + left - window.left, 1);
  }
}

/** Chroma is (R - Y) / Y and (B - Y) / Y, and luminance has the weights of Rec. 709. */
function chromaToRgb(run: Float32Array): Float32Array {
  for (let at = 0; at < run.length; at += 4) {
    const luminance = run[at];
    run[at] = (run[at + 1] + 1) * luminance;
    run[at + 2] = (run[at + 2] + 1) * luminance;
    run[at + 1] = (luminance - 0.2126 * run[at] - 0.0722 * run[at + 2]) / 0.7152;
  }
  return run;
}

/** The data window of the file's main picture, with its colours premultiplied as they are stored. */
export function openExr(bytes: Buffer): FloatSource {
  const { part, colors, isChroma, alpha } = choosePicture(readParts(bytes));
  const layout = readLayout(bytes, part);
  const { window } = layout;
  const wanted = alpha === undefined ? colors : [...colors, alpha];
  const channels = wanted.map((index) => part.channels[index]);
  const decode = (putRgb: PutRun): void => {
    const put: PutRun = isChroma ? (run, first, step) => putRgb(chromaToRgb(run), first, step) : putRgb;
    const blocks = unpackBlocks(layout, part.channels, wanted);
    if (channels.some(({ xSampling, ySampling }) => xSampling * ySampling > 1)) {
      putSubsampled(blocks, channels, window, put);
    } else for (const block of blocks) putBlock(block, window, put);
  };
  return { width: window.width, height: window.height, decode };
}

export const decodeExr = (bytes: Buffer): Image<Float32Array> => environmentImage(openExr(bytes));
