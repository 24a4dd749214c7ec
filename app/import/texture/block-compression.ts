// BC1 to BC5, as Khronos's Data Format Specification gives them under S3TC and RGTC.
import { pixelAt, unpacker } from './packed-pixels';

export interface BlockFormat {
  blockBytes: number;
  /** Fills the words of 4 x 4 texels. */
  decode(bytes: Uint8Array, at: number, block: Int32Array): void;
}

const fromRgb565 = unpacker([0xf800, 0x7e0, 0x1f, 0]);
const OPAQUE = 0xff000000;
const choices = new Int32Array(8);

function blend(first: number, second: number, share: number): number {
  let word = OPAQUE;
  for (let shift = 0; shift < 24; shift += 8) {
    word |= (((first >> shift) & 255) * (1 - share) + ((second >> shift) & 255) * share + 0.5) << shift;
  }
  return word;
}

/** Two colours and two between them. In BC1 their order may instead ask for one between, and clear black. */
function decodeColors(bytes: Uint8Array, at: number, block: Int32Array, mayBeClear: boolean): void {
  const first = pixelAt(bytes, at, 2);
  const second = pixelAt(bytes, at + 2, 2);
  const hasClear = mayBeClear && first <= second;
  choices[0] = fromRgb565(first);
  choices[1] = fromRgb565(second);
  choices[2] = blend(choices[0], choices[1], hasClear ? 1 / 2 : 1 / 3);
  choices[3] = hasClear ? 0 : blend(choices[0], choices[1], 2 / 3);
  for (let i = 0, bits = pixelAt(bytes, at + 4, 4); i < 16; i++, bits >>>= 2) block[i] = choices[bits & 3];
}

const withChannel = (word: number, channel: number, value: number): number =>
  (word & ~(255 << (8 * channel))) | (value << (8 * channel));

/** Two values and six between them, or by their order four between, 0 and 255. */
function decodeChannel(bytes: Uint8Array, at: number, block: Int32Array, channel: number): void {
  const first = (choices[0] = bytes[at]);
  const second = (choices[1] = bytes[at + 1]);
  const steps = first > second ? 7 : 5;
  choices[6] = 0;
  choices[7] = 255;
  for (let i = 1; i < steps; i++) choices[i + 1] = first + ((second - first) * i) / steps + 0.5;
  for (let half = 0; half < 2; half++) {
    let bits = pixelAt(bytes, at + 2 + 3 * half, 3);
    for (let i = 8 * half; i < 8 * half + 8; i++, bits >>= 3)
      block[i] = withChannel(block[i], channel, choices[bits & 7]);
  }
}

export const BC1: BlockFormat = { blockBytes: 8, decode: (bytes, at, block) => decodeColors(bytes, at, block, true) };

export const BC2: BlockFormat = {
  blockBytes: 16,
  decode(bytes, at, block) {
    decodeColors(bytes, at + 8, block, false);
    for (let i = 0; i < 16; i++)
      block[i] = withChannel(block[i], 3, 17 * ((bytes[at + (i >> 1)] >> (4 * (i & 1))) & 15));
  },
};

export const BC3: BlockFormat = {
  blockBytes: 16,
  decode(bytes, at, block) {
    decodeColors(bytes, at + 8, block, false);
    decodeChannel(bytes, at, block, 3);
  },
};

/** Its one channel is shown as grey. */
export const BC4: BlockFormat = {
  blockBytes: 8,
  decode(bytes, at, block) {
    decodeChannel(bytes, at, block, 0);
    for (let i = 0; i < 16; i++) block[i] = OPAQUE | ((block[i] & 255) * 0x010101);
  },
};

/** Its two channels are as good as always the x and y of a normal, so blue becomes the z that goes with them. */
export const BC5: BlockFormat = {
  blockBytes: 16,
  decode(bytes, at, block) {
    decodeChannel(bytes, at, block.fill(OPAQUE), 0);
    decodeChannel(bytes, at + 8, block, 1);
    for (let i = 0; i < 16; i++) {
      const x = (block[i] & 255) - 127.5;
      const y = ((block[i] >> 8) & 255) - 127.5;
      block[i] |= (128 + Math.sqrt(Math.max(127.5 ** 2 - x * x - y * y, 0))) << 16;
    }
  },
};
