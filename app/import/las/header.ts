// The public header and the variable-length records, as the ASPRS LAS specification 1.4 gives them.
import { AXES } from '../../document/bounds';
import type { Vec3 } from '../../document/vector';
import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import { checkNotWebPage } from '../files/source-files';

/** What it takes to read a point's record. */
export interface RecordLayout {
  pointFormat: number;
  recordBytes: number;
  /** LAS 1.0 has a whole byte for the class, and no flags in it. */
  hasClassFlags: boolean;
  scale: Vec3;
  offset: Vec3;
}

export interface LasHeader extends RecordLayout {
  isCompressed: boolean;
  count: number;
  /** From the first point up to whatever follows the last. */
  data: FileRange;
  dataOffset: number;
  /** Of the bounds that it states. */
  center: Vec3;
  prefersWkt: boolean;
  /** By user and number, such as "LASF_Projection 2112". */
  records: Map<string, FileRange>;
}

/** By point format, without extra bytes. */
export const RECORD_BYTES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
/** From this format on, records have the layout of LAS 1.4. */
export const FIRST_WIDE_FORMAT = 6;
/** By point format, where its colour is. */
export const COLOR_OFFSETS: Partial<Record<number, number>> = { 2: 20, 3: 28, 5: 28, 7: 30, 8: 30, 10: 30 };

const HEADER_BYTES = { first: 227, withWaveforms: 235, withLongCounts: 375 };
const MOST_RECORDS = 1000;
const WKT_BIT = 16;
const COMPRESSION_BITS = 0xc0;

export const readUint64 = (bytes: Buffer, at: number): number => Number(bytes.readBigUInt64LE(at));

/** An extended record differs only in having 8 bytes for its length, in place of 2. */
function* recordsIn(range: FileRange, count: number, lengthBytes: 2 | 8): Generator<[string, FileRange]> {
  const headBytes = 52 + lengthBytes;
  for (let left = Math.min(count, MOST_RECORDS), at = 0; left > 0 && at + headBytes <= range.size; left--) {
    const head = readRange(subRange(range, at, headBytes));
    const size = lengthBytes === 2 ? head.readUInt16LE(20) : readUint64(head, 20);
    const [user] = head.toString('latin1', 2, 18).split('\0');
    yield [`${user} ${head.readUInt16LE(18)}`, subRange(range, at + headBytes, size)];
    at += headBytes + size;
  }
}

function readLayout(head: Buffer): RecordLayout {
  const pointFormat = head[104] & ~COMPRESSION_BITS;
  const recordBytes = head.readUInt16LE(105);
  if (pointFormat >= RECORD_BYTES.length)
    throw new Error(`its point format is ${pointFormat}, and only 0 to 10 are known`);
  if (recordBytes < RECORD_BYTES[pointFormat]) {
    throw new Error(`it is damaged: ${recordBytes} bytes are too few for a point of format ${pointFormat}`);
  }
  const [scale, offset] = [131, 155].map((at) => AXES.map((axis) => head.readDoubleLE(at + 8 * axis)) as Vec3);
  if (![...scale, ...offset].every(Number.isFinite) || scale[0] === 0 || scale[1] === 0) {
    throw new Error('it is damaged: its header has no usable scale and offset for the coordinates');
  }
  return { pointFormat, recordBytes, hasClassFlags: head[25] > 0, scale, offset };
}

export function readLasHeader(file: FileRange): LasHeader {
  checkNotWebPage(file);
  const head = readRange(subRange(file, 0, HEADER_BYTES.withLongCounts));
  if (head.toString('latin1', 0, 4) !== 'LASF') {
    const isWellLog = /^\s*~V/im.test(head.toString('latin1'));
    throw new Error(`it is not a LAS point cloud: ${isWellLog ? 'it is a well log' : 'it does not start with "LASF"'}`);
  }
  if (head.length < HEADER_BYTES.first) throw cutShort('its header', HEADER_BYTES.first, file.size);
  const [major, minor] = head.subarray(24, 26);
  if (major !== 1) throw new Error(`it is LAS ${major}.${minor}, and only the versions 1.x are read`);
  const [headerBytes, dataOffset] = [head.readUInt16LE(94), head.readUInt32LE(96)];
  if (headerBytes < HEADER_BYTES.first || dataOffset < headerBytes) {
    throw new Error('it is damaged: its points start inside its header');
  }
  if (dataOffset > file.size) throw cutShort('its header', dataOffset, file.size);

  const hasLongCounts = minor >= 4 && headerBytes >= HEADER_BYTES.withLongCounts;
  const waveforms = minor >= 3 && headerBytes >= HEADER_BYTES.withWaveforms ? readUint64(head, 227) : 0;
  const extendedCount = hasLongCounts ? head.readUInt32LE(243) : 0;
  const extended = extendedCount > 0 ? readUint64(head, 235) : 0;
  const dataEnd = Math.min(...[waveforms, extended].filter((offset) => offset >= dataOffset), file.size);
  return {
    ...readLayout(head),
    isCompressed: (head[104] & COMPRESSION_BITS) !== 0,
    count: (hasLongCounts && readUint64(head, 247)) || head.readUInt32LE(107),
    data: subRange(file, dataOffset, dataEnd - dataOffset),
    dataOffset,
    center: AXES.map((axis) => (head.readDoubleLE(179 + 16 * axis) + head.readDoubleLE(187 + 16 * axis)) / 2) as Vec3,
    prefersWkt: (head.readUInt16LE(6) & WKT_BIT) !== 0,
    records: new Map([
      ...recordsIn(subRange(file, headerBytes, dataOffset - headerBytes), head.readUInt32LE(100), 2),
      ...recordsIn(subRange(file, extended), extendedCount, 8),
    ]),
  };
}
