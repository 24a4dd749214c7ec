// Greg Ward's picture format ("Real Pixels", Graphics Gems II). three's loader is not used: it fills a file that is
// cut short with black and divides mantissas by 255, not 256.
import type { Image } from '../cache-layout';
import { LIMITS, checkImageSize } from '../limits';
import { environmentImage, type FloatSource, type PutRun } from './float-source';
import { readRadianceHeader, type RadianceHeader } from './radiance-header';

const CUT_SHORT = 'it is cut short: the file ends before its last row of pixels';
const DAMAGED = 'its pixel data is damaged';

/** By exponent byte, the value of one step of the mantissa. */
const STEP = Float64Array.from({ length: 256 }, (_, exponent) => (exponent === 0 ? 0 : 2 ** (exponent - 136)));

/** One channel after another, each as runs and literal stretches. */
function readChannelRuns(bytes: Buffer, start: number, length: number, line: Uint8Array | null): number {
  let at = start;
  for (let channel = 0; channel < 4; channel++) {
    for (let x = 0; x < length;) {
      const code = bytes[at++];
      const isRun = code > 128;
      const count = isRun ? code - 128 : code;
      const end = at + (isRun ? 1 : count);
      if (!(end <= bytes.length)) throw new Error(CUT_SHORT);
      if (count === 0 || x + count > length) throw new Error(DAMAGED);
      if (line) for (let i = 0; i < count; i++) line[(x + i) * 4 + channel] = bytes[isRun ? at : at + i];
      x += count;
      at = end;
    }
  }
  return at;
}

/** Whole pixels. In the older encoding, (1, 1, 1, n) repeats the last n times, and each such after it counts 256 times more. */
function readPixelRuns(bytes: Buffer, start: number, length: number, line: Uint8Array | null): number {
  let at = start;
  for (let x = 0, unit = 1, pixel = start; x < length; at += 4) {
    if (at + 4 > bytes.length) throw new Error(CUT_SHORT);
    const repeats = x > 0 && bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1;
    const end = Math.min(x + (repeats ? bytes[at + 3] * unit : 1), length);
    unit = repeats ? Math.min(unit * 256, length) : 1;
    if (!repeats) pixel = at;
    if (line) for (let to = x * 4; to < end * 4; to++) line[to] = bytes[pixel + (to & 3)];
    x = end;
  }
  return at;
}

/** Returns where the next line starts. With no `line` to fill, it only checks. */
function readLine(bytes: Buffer, start: number, length: number, line: Uint8Array | null): number {
  if (length >= 8 && length < 32_768 && bytes[start] === 2 && bytes[start + 1] === 2 && bytes[start + 2] < 128) {
    if (start + 4 <= bytes.length && bytes.readUInt16BE(start + 2) !== length) throw new Error(DAMAGED);
    return readChannelRuns(bytes, start + 4, length, line);
  }
  return readPixelRuns(bytes, start, length, line);
}

function toFloats(line: Uint8Array, toRgb: Float64Array, run: Float32Array): void {
  for (let at = 0; at < line.length; at += 4) {
    const step = STEP[line[at + 3]];
    const a = line[at] * step;
    const b = line[at + 1] * step;
    const c = line[at + 2] * step;
    for (let k = 0; k < 3; k++) run[at + k] = toRgb[3 * k] * a + toRgb[3 * k + 1] * b + toRgb[3 * k + 2] * c;
  }
}

function decode(bytes: Buffer, { start, lines, toRgb }: RadianceHeader, put: PutRun): void {
  const line = new Uint8Array(lines.length * 4);
  const run = new Float32Array(line.length).fill(1);
  const matrix = Float64Array.from(toRgb);
  for (let index = 0, at = start; index < lines.count; index++) {
    at = readLine(bytes, at, lines.length, line);
    toFloats(line, matrix, run);
    put(run, lines.firstTexel + index * lines.lineStep, lines.texelStep);
  }
}

export function openRadiance(bytes: Buffer): FloatSource {
  const header = readRadianceHeader(bytes);
  const { start, width, height, lines } = header;
  checkImageSize(width, height, LIMITS.texturePixels);
  // Runs can be of any length, so only a walk through them shows that the file holds all its pixels.
  for (let index = 0, at = start; index < lines.count; index++) at = readLine(bytes, at, lines.length, null);
  return { width, height, decode: (put) => decode(bytes, header, put) };
}

export const decodeRadiance = (bytes: Buffer): Image<Float32Array> => environmentImage(openRadiance(bytes));
