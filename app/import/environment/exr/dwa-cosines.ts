// The lossy part of DWA. As in JPEG, squares of 8 x 8 are cosine transformed, and RGB goes as Y'CbCr.
import { once } from '../../once';
import type { Plane } from './block';
import { DAMAGED } from './cursor';
import { HALF_VALUES, halfTable, toHalf } from './half';

/** A chunk's coefficients, as halves, and how many of each kind have been used. */
export interface Coefficients {
  /** One for each square, plane after plane. */
  dc: Uint16Array;
  dcUsed: number;
  /** The rest, square after square in zigzag order. A high byte of 255 marks a run of zeros, or with 0 the end. */
  ac: Uint16Array;
  acUsed: number;
}

const END_OF_SQUARE = 0xff00;
const LARGEST_HALF = 65_504;

const diagonal = (index: number): number => (index >> 3) + (index & 7);
/** Where each coefficient goes: along the diagonals, turning at each edge. */
const ZIGZAG = new Uint8Array(64)
  .map((_, index) => index)
  .sort((a, b) => diagonal(a) - diagonal(b) || (diagonal(a) % 2 ? a - b : b - a));

const [, C1, C2, C3, C4, C5, C6, C7] = Array.from({ length: 8 }, (_, k) => Math.cos((k * Math.PI) / 16) / 2);

/**
 * Values are stored with a gamma of 2.2 up to 1, and as logarithms above.
 * The encoder clips a sun, and ringing must not make it infinite.
 */
const linearTable = once(() =>
  halfTable((value) => {
    const size = Math.abs(value);
    return Math.sign(value) * (size <= 1 ? size ** 2.2 : Math.min(Math.exp(2.2 * (size - 1)), LARGEST_HALF));
  }),
);

/** The inverse transform of eight values. The even frequencies are symmetric about the middle, and the odd ones not. */
function invertLine(v: Float32Array, at: number, step: number): void {
  const sum = C4 * (v[at] + v[at + 4 * step]);
  const difference = C4 * (v[at] - v[at + 4 * step]);
  const outer = C2 * v[at + 2 * step] + C6 * v[at + 6 * step];
  const inner = C6 * v[at + 2 * step] - C2 * v[at + 6 * step];
  const f1 = v[at + step];
  const f3 = v[at + 3 * step];
  const f5 = v[at + 5 * step];
  const f7 = v[at + 7 * step];
  const odd0 = C1 * f1 + C3 * f3 + C5 * f5 + C7 * f7;
  const odd1 = C3 * f1 - C7 * f3 - C1 * f5 - C5 * f7;
  const odd2 = C5 * f1 - C1 * f3 + C7 * f5 + C3 * f7;
  const odd3 = C7 * f1 - C5 * f3 + C3 * f5 - C1 * f7;
  v[at] = sum + outer + odd0;
  v[at + step] = difference + inner + odd1;
  v[at + 2 * step] = difference - inner + odd2;
  v[at + 3 * step] = sum - outer + odd3;
  v[at + 4 * step] = sum - outer - odd3;
  v[at + 5 * step] = difference - inner - odd2;
  v[at + 6 * step] = difference + inner - odd1;
  v[at + 7 * step] = sum + outer - odd0;
}

function readSquare(coefficients: Coefficients, dcIndex: number, square: Float32Array): void {
  const { dc, ac } = coefficients;
  square.fill(0);
  square[0] = HALF_VALUES[dc[dcIndex]];
  for (let k = 1; k < 64;) {
    if (coefficients.acUsed >= ac.length) throw new Error(DAMAGED);
    const word = ac[coefficients.acUsed++];
    if (word === END_OF_SQUARE) break;
    if (word > END_OF_SQUARE) k += word & 255;
    else square[ZIGZAG[k++]] = HALF_VALUES[word];
  }
  for (let row = 0; row < 64; row += 8) invertLine(square, row, 1);
  for (let column = 0; column < 8; column++) invertLine(square, column, 8);
}

/** Rec. 709, with the constants rounded as the format's encoder has them. */
function toRgb([first, second, third]: Float32Array[]): void {
  for (let i = 0; i < 64; i++) {
    const luma = first[i];
    const blue = second[i];
    const red = third[i];
    first[i] = luma + 1.5747 * red;
    second[i] = luma - 0.1873 * blue - 0.4682 * red;
    third[i] = luma + 1.8556 * blue;
  }
}

const FLOAT_WORDS = new Uint16Array(HALF_VALUES.buffer);

function writeSquare(square: Float32Array, plane: Plane, left: number, top: number, table: Uint16Array | null): void {
  const { width, height, words } = plane;
  const isHalf = plane.channel.type === 'half';
  const columns = Math.min(8, width - left);
  for (let y = 0; y < Math.min(8, height - top); y++) {
    for (let x = 0, at = (top + y) * width + left; x < columns; x++, at++) {
      const stored = toHalf(square[y * 8 + x]);
      const half = table ? table[stored] : stored;
      if (isHalf) words[at] = half;
      else {
        words[2 * at] = FLOAT_WORDS[2 * half];
        words[2 * at + 1] = FLOAT_WORDS[2 * half + 1];
      }
    }
  }
}

/** Fills one plane, or a red, a green and a blue one of the same size. */
export function decodeCosines(coefficients: Coefficients, planes: Plane[]): void {
  const [{ width, height, channel }] = planes;
  const table = planes.length === 1 && channel.perceptual ? null : linearTable();
  const squares = planes.map(() => new Float32Array(64));
  const squareCount = Math.ceil(width / 8) * Math.ceil(height / 8);
  let dcIndex = coefficients.dcUsed;
  coefficients.dcUsed += squareCount * planes.length;
  if (coefficients.dcUsed > coefficients.dc.length) throw new Error(DAMAGED);
  for (let top = 0; top < height; top += 8) {
    for (let left = 0; left < width; left += 8, dcIndex++) {
      for (let k = 0; k < planes.length; k++) readSquare(coefficients, dcIndex + k * squareCount, squares[k]);
      if (planes.length === 3) toRgb(squares);
      for (let k = 0; k < planes.length; k++) writeSquare(squares[k], planes[k], left, top, table);
    }
  }
}
