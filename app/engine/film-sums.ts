// The film's exact sums, out of the tracer and back into it. They are integers, so any samples add up in any order.
import { constants, deflateSync, inflateSync } from 'node:zlib';
import { SUM_BYTES_PER_PIXEL, type NativeTracer, type View } from './addon';
import type { Steps } from './film-passes';

export type FilmSize = Pick<View, 'width' | 'height'>;

/** The sums of some samples of every pixel. */
export interface PackedSums {
  samples: number;
  unitsPerRadiance: number;
  /** The same piece of each film that is to be added in, as `packSums` gave it. */
  piecesAt(index: number): Iterable<Uint8Array>;
}

/** Stored files depend on it. */
const PIECE_PIXELS = 2 ** 18;

export const pieceCountOf = ({ width, height }: FilmSize): number => Math.ceil((width * height) / PIECE_PIXELS);

/** The film piece by piece, each in the same memory. */
export function* sumBuffers({ width, height }: FilmSize): Generator<{ firstPixel: number; sums: Buffer }> {
  const pixels = width * height;
  const buffer = Buffer.alloc(Math.min(pixels, PIECE_PIXELS) * SUM_BYTES_PER_PIXEL);
  for (let firstPixel = 0; firstPixel < pixels; firstPixel += PIECE_PIXELS) {
    yield { firstPixel, sums: buffer.subarray(0, (pixels - firstPixel) * SUM_BYTES_PER_PIXEL) };
  }
}

/** Clears the film, so that launches go on from this sample. Only its sums mean anything then, and not its means. */
export function skipToSample(tracer: NativeTracer, { width, height }: FilmSize, sample: number): void {
  if (sample > 0) tracer.restoreFilm({ ...tracer.filmState(), startedItems: sample * width * height });
}

/** The first byte of every pixel, then the second, and so on: that puts the many zeros in long runs. */
function toPlanes(sums: Uint8Array): Uint8Array {
  const planes = new Uint8Array(sums.length);
  for (let byte = 0, to = 0; byte < SUM_BYTES_PER_PIXEL; byte++) {
    for (let from = byte; from < sums.length; from += SUM_BYTES_PER_PIXEL) planes[to++] = sums[from];
  }
  return planes;
}

/** Long addition of 64-bit words, which wraps as the film's does. */
function addPlanes(planes: Uint8Array, sums: Uint8Array): void {
  const pixels = sums.length / SUM_BYTES_PER_PIXEL;
  for (let word = 0; word < SUM_BYTES_PER_PIXEL; word += 8) {
    for (let pixel = 0; pixel < pixels; pixel++) {
      for (let byte = word, total = 0; byte < word + 8; byte++) {
        const at = pixel * SUM_BYTES_PER_PIXEL + byte;
        sums[at] = total = (total >> 8) + sums[at] + planes[byte * pixels + pixel];
      }
    }
  }
}

/** The film must be settled, and traced with no noise target. */
export function* packSums(tracer: NativeTracer, size: FilmSize): Steps<Buffer[]> {
  const pieces: Buffer[] = [];
  for (const { firstPixel, sums } of sumBuffers(size)) {
    tracer.readSums(firstPixel, sums);
    pieces.push(deflateSync(toPlanes(sums), { strategy: constants.Z_RLE }));
    yield;
  }
  return pieces;
}

/** Replaces the film with the total of the packed ones. It holds one piece of them at a time. */
export function* restoreSums(tracer: NativeTracer, size: FilmSize, packed: PackedSums): Steps<void> {
  const { samples, unitsPerRadiance } = packed;
  tracer.restoreFilm({ startedItems: samples * size.width * size.height, unitsPerRadiance });
  for (const { firstPixel, sums } of sumBuffers(size)) {
    sums.fill(0);
    for (const piece of packed.piecesAt(firstPixel / PIECE_PIXELS)) {
      addPlanes(inflateSync(piece, { maxOutputLength: sums.length }), sums);
      yield;
    }
    tracer.writeSums(firstPixel, sums);
  }
}
