// Writes 8-bit RGBA PNG a band at a time. pngjs holds several copies of the image, and sharp's WebAssembly heap is too
// small for the largest.
import { Readable } from 'node:stream';
import { constants, crc32, createDeflate } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const BIT_DEPTH = 8;
const TRUECOLOR_WITH_ALPHA = 6;
const AVERAGE_FILTER = 3;
const PIXEL_BYTES = 4;
const BAND_ROWS = 16;
const CHUNK_BYTES = 2 ** 20;

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

/** Each byte less the mean of those to its left and above it, which suits a noisy picture. */
function* filteredBands(rgba: Uint8Array, width: number, height: number): Generator<Buffer> {
  const stride = width * PIXEL_BYTES;
  for (let top = 0; top < height; top += BAND_ROWS) {
    const band = Buffer.alloc(Math.min(BAND_ROWS, height - top) * (stride + 1));
    for (let y = top, next = 0; next < band.length; y++) {
      band[next++] = AVERAGE_FILTER;
      for (let x = 0, at = y * stride; x < stride; x++, at++) {
        const left = x < PIXEL_BYTES ? 0 : rgba[at - PIXEL_BYTES];
        const above = y === 0 ? 0 : rgba[at - stride];
        band[next++] = rgba[at] - ((left + above) >> 1);
      }
    }
    yield band;
  }
}

/** `rgba` runs from the top row. Yields the file in pieces. */
export async function* encodePng(rgba: Uint8Array, width: number, height: number): AsyncGenerator<Buffer> {
  yield SIGNATURE;
  yield chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.of(BIT_DEPTH, TRUECOLOR_WITH_ALPHA, 0, 0, 0)]));
  const deflate = createDeflate({ strategy: constants.Z_RLE, chunkSize: CHUNK_BYTES });
  for await (const data of Readable.from(filteredBands(rgba, width, height)).pipe(deflate)) {
    yield chunk('IDAT', data as Buffer);
  }
  yield chunk('IEND', Buffer.alloc(0));
}
