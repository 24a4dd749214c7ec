import type { Image } from '../cache-layout';
import { CURVES, type ColorSpace } from './color-curve';

export interface MipFilter {
  colorSpace: ColorSpace;
  /** Alpha cuts the surface away, so the colour under a clear texel must not bleed into its neighbours. */
  alphaIsCoverage: boolean;
}

/** Keeps a colour where a whole neighbourhood is clear. */
const CLEAR_WEIGHT = 0.01;

interface BoxFilter {
  size: number;
  taps: number;
  weights: Float32Array;
}

/** A box filter along one axis: output `i` reads `taps` inputs from `2 i`. An odd size needs three, to lose none. */
function boxFilter(size: number): BoxFilter {
  if (size === 1) return { size, taps: 1, weights: Float32Array.of(1) };
  const half = size >> 1;
  if (size % 2 === 0) return { size: half, taps: 2, weights: new Float32Array(size).fill(0.5) };
  const weights = Array.from({ length: half }, (_, i) => [half - i, half, i + 1]).flat();
  return { size: half, taps: 3, weights: Float32Array.from(weights, (weight) => weight / size) };
}

/** Texels as words: red is the lowest byte. */
const wordsOf = (texels: Uint8Array): Int32Array => new Int32Array(texels.buffer, texels.byteOffset, texels.length / 4);

interface Halving extends MipFilter {
  source: Int32Array;
  width: number;
  across: BoxFilter;
  down: BoxFilter;
}

/** One texel of the next level, for any size and any alpha. */
function weightedMean(halving: Halving, x: number, y: number): number {
  const { source, width, across, down, alphaIsCoverage } = halving;
  const { decode, encode } = CURVES[halving.colorSpace];
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  let total = 0;
  for (let j = 0; j < down.taps; j++) {
    for (let i = 0; i < across.taps; i++) {
      const texel = source[(2 * y + j) * width + 2 * x + i];
      const area = down.weights[y * down.taps + j] * across.weights[x * across.taps + i];
      const weight = alphaIsCoverage ? area * ((texel >>> 24) + CLEAR_WEIGHT) : area;
      red += weight * decode[texel & 255];
      green += weight * decode[(texel >> 8) & 255];
      blue += weight * decode[(texel >> 16) & 255];
      alpha += area * (texel >>> 24);
      total += weight;
    }
  }
  return (
    encode[(red / total + 0.5) | 0] |
    (encode[(green / total + 0.5) | 0] << 8) |
    (encode[(blue / total + 0.5) | 0] << 16) |
    ((alpha + 0.5) << 24)
  );
}

const { decode: SRGB_DECODE, encode: SRGB_ENCODE } = CURVES.srgb;
const EVEN_BYTES = 0x00ff00ff;

/** The rounded means of the first and the third bytes of four words, both at once. */
const meanOfEvenBytes = (a: number, b: number, c: number, d: number): number =>
  (((a & EVEN_BYTES) + (b & EVEN_BYTES) + (c & EVEN_BYTES) + (d & EVEN_BYTES) + 0x00020002) >> 2) & EVEN_BYTES;

/** Of the first bytes of four words. */
const srgbMean = (a: number, b: number, c: number, d: number): number =>
  SRGB_ENCODE[(SRGB_DECODE[a & 255] + SRGB_DECODE[b & 255] + SRGB_DECODE[c & 255] + SRGB_DECODE[d & 255] + 2) >> 2];

/** Where both sides are even, nearly every texel is the plain mean of four, which integers give several times faster. */
function halveEvenRow(halving: Halving, y: number, row: Int32Array): void {
  const { source, width, alphaIsCoverage } = halving;
  const isSrgb = halving.colorSpace === 'srgb';
  for (let x = 0, at = 2 * y * width; x < row.length; x++, at += 2) {
    const a = source[at];
    const b = source[at + 1];
    const c = source[at + width];
    const d = source[at + width + 1];
    const greenAndAlpha = meanOfEvenBytes(a >> 8, b >> 8, c >> 8, d >> 8) << 8;
    if (alphaIsCoverage && ((a ^ b) | (a ^ c) | (a ^ d)) >> 24 !== 0) row[x] = weightedMean(halving, x, y);
    else if (!isSrgb) row[x] = greenAndAlpha | meanOfEvenBytes(a, b, c, d);
    else {
      row[x] =
        srgbMean(a, b, c, d) |
        (srgbMean(a >> 8, b >> 8, c >> 8, d >> 8) << 8) |
        (srgbMean(a >> 16, b >> 16, c >> 16, d >> 16) << 16) |
        (greenAndAlpha & 0xff000000);
    }
  }
}

function halveAnyRow(halving: Halving, y: number, row: Int32Array): void {
  for (let x = 0; x < row.length; x++) row[x] = weightedMean(halving, x, y);
}

function halve({ width, height, texels }: Image, { colorSpace, alphaIsCoverage }: MipFilter): Image {
  const [across, down] = [boxFilter(width), boxFilter(height)];
  const halving = { colorSpace, alphaIsCoverage, source: wordsOf(texels), width, across, down };
  const halveRow = across.taps === 2 && down.taps === 2 ? halveEvenRow : halveAnyRow;
  const result = new Int32Array(across.size * down.size);
  for (let y = 0; y < down.size; y++) halveRow(halving, y, result.subarray(y * across.size, (y + 1) * across.size));
  return { width: across.size, height: down.size, texels: new Uint8Array(result.buffer) };
}

/** The image and its halvings down to one texel, averaged in linear light. Its texels must be aligned to 4 bytes. */
export function mipLevels(image: Image, filter: MipFilter): Image[] {
  const levels = [image];
  for (let level = image; level.width > 1 || level.height > 1; levels.push(level)) level = halve(level, filter);
  return levels;
}
