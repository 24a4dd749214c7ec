// DirectDraw Surface. three's loader hands its blocks to the GPU, and does not decode them.
import type { Image } from '../cache-layout';
import { quote } from '../wording';
import { BC1, BC2, BC3, BC4, BC5, type BlockFormat } from './block-compression';
import { BGRA_MASKS, BGR_MASKS, checkHolds, newCanvas, unpackPixels, unpacker, type Masks } from './packed-pixels';

interface PlainFormat {
  pixelBytes: number;
  masks: Masks;
}
type Format = BlockFormat | PlainFormat;

const HEADER_BYTES = 128;
const DX10_HEADER_BYTES = 20;
const [HAS_ALPHA, ONLY_ALPHA, HAS_CODE, HAS_RGB, IS_GREY] = [0x1, 0x2, 0x4, 0x40, 0x20000];

const BY_CODE = new Map(
  Object.entries({ DXT1: BC1, DXT3: BC2, DXT5: BC3, ATI1: BC4, BC4U: BC4, ATI2: BC5, BC5U: BC5 }),
);
/** By DXGI_FORMAT: typeless, unsigned and sRGB. */
const BY_NUMBER: [number[], Format | string][] = [
  [[27, 28, 29], { pixelBytes: 4, masks: [0xff, 0xff00, 0xff0000, 0xff000000] }],
  [[60, 61], { pixelBytes: 1, masks: [0xff, 0xff, 0xff, 0] }],
  [[70, 71, 72], BC1],
  [[73, 74, 75], BC2],
  [[76, 77, 78], BC3],
  [[79, 80], BC4],
  [[82, 83], BC5],
  [[90, 87, 91], { pixelBytes: 4, masks: BGRA_MASKS }],
  [[92, 88, 93], { pixelBytes: 4, masks: BGR_MASKS }],
  [[94, 95, 96], 'BC6H'],
  [[97, 98, 99], 'BC7'],
];

/** A format that is not read is given by its name. */
function readFormat(bytes: Buffer): { format: Format | string; start: number } {
  const [flags, number, depth, red, green, blue, alpha] = [80, 84, 88, 92, 96, 100, 104].map((at) =>
    bytes.readUInt32LE(at),
  );
  if (!(flags & HAS_CODE)) {
    const isRead = flags & (HAS_RGB | IS_GREY | ONLY_ALPHA) && [8, 16, 24, 32].includes(depth);
    const colors = flags & IS_GREY ? ([red, red, red] as const) : ([red, green, blue] as const);
    const masks: Masks = [...colors, flags & (HAS_ALPHA | ONLY_ALPHA) ? alpha : 0];
    return {
      format: isRead ? { pixelBytes: depth / 8, masks } : `an unusual ${depth}-bit format`,
      start: HEADER_BYTES,
    };
  }
  const code = bytes.toString('latin1', 84, 88);
  if (code !== 'DX10') {
    const name = /^[\w ]+$/.test(code) ? quote(code) : `Direct3D format ${number}`;
    return { format: BY_CODE.get(code) ?? name, start: HEADER_BYTES };
  }
  const start = HEADER_BYTES + DX10_HEADER_BYTES;
  checkHolds(bytes, start);
  const dxgi = bytes.readUInt32LE(HEADER_BYTES);
  return { format: BY_NUMBER.find(([numbers]) => numbers.includes(dxgi))?.[1] ?? `DXGI format ${dxgi}`, start };
}

function decodeBlocks(bytes: Buffer, start: number, width: number, height: number, format: BlockFormat): Image {
  const canvas = newCanvas(
    width,
    height,
    bytes,
    start + Math.ceil(width / 4) * Math.ceil(height / 4) * format.blockBytes,
  );
  const block = new Int32Array(16);
  for (let top = 0, at = start; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += format.blockBytes) {
      format.decode(bytes, at, block);
      for (let i = 0; i < 16; i++) {
        const x = left + (i & 3);
        const y = top + (i >> 2);
        if (x < width && y < height) canvas.words[y * width + x] = block[i];
      }
    }
  }
  return canvas;
}

/** The finest level of the first face or layer. */
export function decodeDds(bytes: Buffer): Image {
  checkHolds(bytes, HEADER_BYTES);
  const [height, width] = [bytes.readUInt32LE(12), bytes.readUInt32LE(16)];
  const { format, start } = readFormat(bytes);
  if (typeof format === 'string') {
    throw new Error(`it is a DDS image in ${format}, which is not read. Save it as PNG, or as DDS in BC1 to BC5`);
  }
  if ('decode' in format) return decodeBlocks(bytes, start, width, height, format);
  const canvas = newCanvas(width, height, bytes, start + width * height * format.pixelBytes);
  unpackPixels(bytes, start, format.pixelBytes, unpacker(format.masks), canvas.words);
  return canvas;
}
