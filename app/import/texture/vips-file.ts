// libvips's own format, which sharp can write as it decodes: a header, and then the samples as they lie in memory.
import type { Image } from '../cache-layout';
import type { FloatSource } from '../environment/float-source';
import { readInto, readRange } from '../files/file-range';

const HEADER_BYTES = 64;
const UCHAR = 0;
const READ_BYTES = 2 ** 20;

type Samples = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;
interface SampleType {
  array: { new (length: number): Samples; BYTES_PER_ELEMENT: number };
  white: number;
}

/** By VipsBandFormat. */
const SAMPLE_TYPES: Record<number, SampleType | undefined> = {
  [UCHAR]: { array: Uint8Array, white: 0xff },
  2: { array: Uint16Array, white: 0xffff },
  4: { array: Uint32Array, white: 0xffff_ffff },
  6: { array: Float32Array, white: 1 },
  8: { array: Float64Array, white: 1 },
};

export interface VipsFile {
  file: string;
  width: number;
  height: number;
  bands: number;
  format: number;
}

export function openVipsFile(file: string): VipsFile {
  const header = readRange({ file, start: 0, size: HEADER_BYTES });
  const [width, height, bands, format] = [4, 8, 12, 20].map((at) => header.readInt32LE(at));
  return { file, width, height, bands, format };
}

/** Null unless the samples are RGBA bytes already. */
export function readAsTexels({ file, width, height, bands, format }: VipsFile): Image | null {
  if (format !== UCHAR || bands !== 4) return null;
  const texels = new Uint8Array(width * height * 4);
  readInto({ file, start: HEADER_BYTES, size: texels.length }, texels);
  return { width, height, texels };
}

/** One or two bands are grey and alpha, and those after the fourth are left out. */
function toRgba(samples: Samples, bands: number, white: number, run: Float32Array): void {
  const next = bands < 3 ? 0 : 1;
  const alpha = bands === 2 ? 1 : bands > 3 ? 3 : 0;
  const scale = 1 / white;
  for (let from = 0, to = 0; to < run.length; from += bands, to += 4) {
    run[to] = samples[from] * scale;
    run[to + 1] = samples[from + next] * scale;
    run[to + 2] = samples[from + 2 * next] * scale;
    run[to + 3] = alpha ? samples[from + alpha] * scale : 1;
  }
}

/** Integers become fractions of their range. */
export function readAsFloats({ file, width, height, bands, format }: VipsFile): FloatSource {
  const type = SAMPLE_TYPES[format];
  if (!type) throw new Error('its samples are of a type that is not read');
  const pixelBytes = bands * type.array.BYTES_PER_ELEMENT;
  const pixels = Math.min(Math.ceil(READ_BYTES / pixelBytes), width * height);
  const samples = new type.array(pixels * bands);
  const floats = new Float32Array(pixels * 4);
  return {
    width,
    height,
    decode(put) {
      for (let first = 0; first < width * height; first += pixels) {
        const count = Math.min(pixels, width * height - first);
        readInto({ file, start: HEADER_BYTES + first * pixelBytes, size: count * pixelBytes }, samples);
        const run = floats.subarray(0, count * 4);
        toRgba(samples, bands, type.white, run);
        put(run, first, 1);
      }
    },
  };
}
