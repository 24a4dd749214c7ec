// Greg Ward's picture format ("Real Pixels", Graphics Gems II). three's loader is not used: it fills a file that is
// cut short with black and divides mantissas by 255, not 256.
import type { Image } from '../cache-layout';
import { LIMITS, checkImageSize } from '../limits';
import { quote } from '../warnings';

const LONGEST_HEADER = 65_536;
const LONGEST_RUN = 127;
const CUT_SHORT = 'it is cut short: the file ends before its last row of pixels';
const DAMAGED = 'its pixel data is damaged';

/** By exponent byte, the value of one step of the mantissa. */
const STEP = Float64Array.from({ length: 256 }, (_, exponent) => (exponent === 0 ? 0 : 2 ** (exponent - 136)));

function readHeader(bytes: Buffer) {
  const header = /^(.*?\n)\n([-+])Y +(\d+) +([-+])X +(\d+) *\n/s.exec(bytes.toString('latin1', 0, LONGEST_HEADER));
  if (!header) throw new Error('its header does not end in a size such as "-Y 512 +X 1024"');
  const [all, variables, ySign, height, xSign, width] = header;
  const format = /^FORMAT=\s*(\S+)/m.exec(variables)?.[1] ?? '32-bit_rle_rgbe';
  if (format !== '32-bit_rle_rgbe') throw new Error(`its pixels are ${quote(format)}, and only RGBE is read`);
  return { start: all.length, width: +width, height: +height, bottomUp: ySign === '+', leftward: xSign === '-' };
}

/** One channel after another, each as runs and literal stretches. Returns where the next row starts. */
function readEncodedRow(bytes: Buffer, start: number, row: Uint8Array): number {
  let at = start;
  for (let channel = 0; channel < 4; channel++) {
    for (let next = channel; next < row.length;) {
      const code = bytes[at++];
      const isRun = code > 128;
      const count = isRun ? code - 128 : code;
      const end = at + (isRun ? 1 : count);
      if (!(end <= bytes.length)) throw new Error(CUT_SHORT);
      if (count === 0 || next + (count - 1) * 4 >= row.length) throw new Error(DAMAGED);
      for (let i = 0; i < count; i++, next += 4) row[next] = bytes[isRun ? at : at + i];
      at = end;
    }
  }
  return at;
}

function readRow(bytes: Buffer, start: number, row: Uint8Array): number {
  const width = row.length / 4;
  if (width >= 8 && width < 32_768 && bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128) {
    if (bytes[start + 2] * 256 + bytes[start + 3] !== width) throw new Error(DAMAGED);
    return readEncodedRow(bytes, start + 4, row);
  }
  if (start + row.length > bytes.length) throw new Error(CUT_SHORT);
  return start + bytes.copy(row, 0, start, start + row.length);
}

export function decodeRadiance(bytes: Buffer): Image<Float32Array> {
  const { start, width, height, bottomUp, leftward } = readHeader(bytes);
  checkImageSize(width, height, LIMITS.environmentPixels);
  if (bytes.length - start < (height * width * 8) / LONGEST_RUN) throw new Error(CUT_SHORT);
  const texels = new Float32Array(width * height * 4);
  const row = new Uint8Array(width * 4);
  for (let y = 0, at = start; y < height; y++) {
    at = readRow(bytes, at, row);
    for (let x = 0; x < width; x++) {
      const texel = ((bottomUp ? height - 1 - y : y) * width + (leftward ? width - 1 - x : x)) * 4;
      for (let k = 0; k < 3; k++) texels[texel + k] = row[x * 4 + k] * STEP[row[x * 4 + 3]];
      texels[texel + 3] = 1;
    }
  }
  return { width, height, texels };
}
