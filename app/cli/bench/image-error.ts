// Errors between images. All are RGBA, top row first, and alpha never counts.
import { greyOf } from '../../document/color';
import type { Size } from '../flag-values';

type Pixels = Float32Array | Uint8Array;

/** Keeps black pixels from deciding a relative error. */
const DARK_SQUARED = 0.01;
/** As adaptive sampling has them. */
const BLOCK = { width: 8, height: 4 };
const COMPARED_SIDE = 8;
/** Of the image's mean. It keeps nearly black blocks from deciding an error. */
const DARK_BLOCK_SHARE = 0.1;

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function meanOverColors(a: Pixels, b: Pixels, term: (a: number, b: number) => number): number {
  if (a.length !== b.length) throw new Error('the images differ in size');
  let sum = 0;
  for (let at = 0; at < a.length; at++) if (at % 4 < 3) sum += term(a[at], b[at]);
  return sum / (0.75 * a.length);
}

export const meanSquaredError = (image: Pixels, reference: Pixels): number =>
  meanOverColors(image, reference, (value, wanted) => (value - wanted) ** 2);

export const relativeSquaredError = (image: Float32Array, reference: Float32Array): number =>
  meanOverColors(image, reference, (value, wanted) => (value - wanted) ** 2 / (wanted ** 2 + DARK_SQUARED));

export const meanColor = (image: Float32Array): number => meanOverColors(image, image, (value) => value);

/** The noise of one image, from two or more that differ only in their seeds. It needs no reference, and sees no bias. */
export function seedVariance(images: Pixels[]): number {
  return mean(images.flatMap((a, index) => images.slice(0, index).map((b) => meanSquaredError(a, b) / 2)));
}

const luminanceAt = (rgba: Float32Array, at: number): number => greyOf(rgba[at], rgba[at + 1], rgba[at + 2]);

/** The noise that `share` of the blocks stay under. It is what View.noiseTarget limits, but measured, not estimated. */
export function blockNoise(image: Float32Array, reference: Float32Array, size: Size, share: number): number {
  const across = Math.ceil(size.width / BLOCK.width);
  const count = across * Math.ceil(size.height / BLOCK.height);
  const [squares, light, pixels] = [0, 1, 2].map(() => new Float64Array(count));
  for (let y = 0, at = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++, at += 4) {
      const block = Math.floor(y / BLOCK.height) * across + Math.floor(x / BLOCK.width);
      const wanted = luminanceAt(reference, at);
      squares[block] += (luminanceAt(image, at) - wanted) ** 2;
      light[block] += wanted;
      pixels[block]++;
    }
  }
  const overall = light.reduce((sum, value) => sum + value) / (size.width * size.height);
  const noise = squares.map(
    (sum, block) => sum && (2 * Math.sqrt(sum / pixels[block])) / (light[block] / pixels[block] + overall),
  );
  return noise.sort()[Math.ceil(share * count) - 1];
}

function blockLuminances(image: Float32Array, { width, height }: Size): number[] {
  const across = Math.ceil(width / COMPARED_SIDE);
  const blocks = Array.from({ length: across * Math.ceil(height / COMPARED_SIDE) }, (): number[] => []);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [column, row] = [pixel % width, pixel / width].map((place) => Math.floor(place / COMPARED_SIDE));
    blocks[row * across + column].push(luminanceAt(image, 4 * pixel));
  }
  return blocks.map(mean);
}

/** The relative error of each block's mean luminance, which shows bias through noise. Above 0 where `image` is brighter. */
export function blockErrors(image: Float32Array, reference: Float32Array, size: Size): number[] {
  const [seen, wanted] = [image, reference].map((rgba) => blockLuminances(rgba, size));
  const floor = DARK_BLOCK_SHARE * mean(wanted);
  return wanted.map((light, block) => (seen[block] - light) / (light + floor || 1));
}

/** Each pixel takes the value of the one that its centre lies in. */
export function enlarged(pixels: Uint8Array, from: Size, to: Size): Uint8Array {
  const source = new Uint32Array(pixels.buffer, pixels.byteOffset, from.width * from.height);
  const result = new Uint32Array(to.width * to.height).map((_, pixel) => {
    const x = Math.floor((((pixel % to.width) + 0.5) * from.width) / to.width);
    const y = Math.floor(((Math.floor(pixel / to.width) + 0.5) * from.height) / to.height);
    return source[y * from.width + x];
  });
  return new Uint8Array(result.buffer);
}
