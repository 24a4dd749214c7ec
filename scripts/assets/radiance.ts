// Writes Radiance .hdr files (Ward 1991): four bytes a pixel, with one exponent for the three channels.
import type { Vec3 } from '../../app/document/vector';

const LONGEST_RUN = 127;
const SHORTEST_RUN = 4;

function toRgbe(linearRgb: Vec3): number[] {
  const largest = Math.max(...linearRgb);
  if (largest < 1e-32) return [0, 0, 0, 0];
  const exponent = Math.floor(Math.log2(largest)) + 1;
  return [...linearRgb.map((value) => Math.min(255, Math.round(value * 2 ** (8 - exponent)))), exponent + 128];
}

function runLengthAt(bytes: number[], start: number): number {
  let length = 1;
  while (length < LONGEST_RUN && bytes[start + length] === bytes[start]) length++;
  return length;
}

function encodeRuns(bytes: number[]): number[] {
  const encoded: number[] = [];
  for (let start = 0, end; start < bytes.length; start = end) {
    end = start + runLengthAt(bytes, start);
    if (end - start >= SHORTEST_RUN) {
      encoded.push(128 + end - start, bytes[start]);
    } else {
      while (end < bytes.length && end - start < LONGEST_RUN && runLengthAt(bytes, end) < SHORTEST_RUN) end++;
      encoded.push(end - start, ...bytes.slice(start, end));
    }
  }
  return encoded;
}

/** `rows` run from the top, and are 8 to 32,767 pixels wide. */
export function encodeRadiance(rows: Vec3[][]): Buffer {
  const width = rows[0].length;
  const header = Buffer.from(`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${rows.length} +X ${width}\n`);
  const scanlines = rows.map((row) => {
    const pixels = row.map(toRgbe);
    const channels = [0, 1, 2, 3].flatMap((channel) => encodeRuns(pixels.map((pixel) => pixel[channel])));
    return Buffer.from([2, 2, width >> 8, width & 255, ...channels]);
  });
  return Buffer.concat([header, ...scanlines]);
}
