import { BEST_DEFLATE_RATIO } from '../../limits';
import { unpackB44 } from './b44';
import type { Block } from './block';
import { unpackDwa } from './dwa';
import { unpackPiz } from './piz';
import { unpackPxr24, unpackRaw, unpackRle, unpackZip } from './simple-codecs';

export interface Compression {
  /** Scan lines in a chunk. */
  lines: number;
  /** No chunk shrinks by more than this, so one that would have to is refused before anything is allocated. */
  bestRatio: number;
  unpack: (packed: Buffer, block: Block) => void;
}

const RUN_RATIO = 64;
/** 255 repeats of a 16-bit word in 9 bits. */
const HUFFMAN_RATIO = 454;
/** A flat square of 64 floats is one half, which then goes through zlib. */
const DWA_RATIO = 128 * BEST_DEFLATE_RATIO;

/** In the order of their codes: none, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB. */
const COMPRESSIONS: Compression[] = [
  { lines: 1, bestRatio: 1, unpack: unpackRaw },
  { lines: 1, bestRatio: RUN_RATIO, unpack: unpackRle },
  { lines: 1, bestRatio: BEST_DEFLATE_RATIO, unpack: unpackZip },
  { lines: 16, bestRatio: BEST_DEFLATE_RATIO, unpack: unpackZip },
  { lines: 32, bestRatio: HUFFMAN_RATIO, unpack: unpackPiz },
  { lines: 16, bestRatio: (BEST_DEFLATE_RATIO * 4) / 3, unpack: unpackPxr24 },
  { lines: 32, bestRatio: 11, unpack: unpackB44 },
  { lines: 32, bestRatio: 11, unpack: unpackB44 },
  { lines: 32, bestRatio: DWA_RATIO, unpack: unpackDwa },
  { lines: 256, bestRatio: DWA_RATIO, unpack: unpackDwa },
];
const HTJ2K_CODES = [10, 11];

export function compressionOf(code: number): Compression {
  if (code < COMPRESSIONS.length) return COMPRESSIONS[code];
  const name = HTJ2K_CODES.includes(code) ? 'HTJ2K' : `number ${code}`;
  throw new Error(`its OpenEXR compression is ${name}, which is not read. Save it with ZIP, PIZ or DWAA`);
}
