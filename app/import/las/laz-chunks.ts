// A LAZ file's points are compressed in chunks that stand alone, with a table of their sizes after the last.
import { counted } from '../../document/counted';
import { shortfall } from '../cloud/missing-points';
import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import type { Report } from '../report';
import { endsInZeros, hasZeroTail } from '../text/zero-tail';
import { ArithmeticDecoder } from './arithmetic-decoder';
import { FIRST_WIDE_FORMAT, readUint64, type LasHeader } from './header';

export interface Chunk {
  range: FileRange;
  count: number;
}

/** The chunk size of a file whose table counts the points of each, as COPC's does. */
const VARIABLE = 0xffff_ffff;
const UNCHUNKED = 1;
const ITEMS_AT = 34;
const ITEM_BYTES = 6;
const OFFSET_BYTES = 8;
/** A chunk's entry in the table takes less than this. */
const LONGEST_ENTRY = 16;
/** The coder spends over a thousandth of a byte on a point, even if all are the same. */
const MOST_POINTS_IN_A_BYTE = 10_000;

export const damagedLaz = (cause?: unknown): Error =>
  new Error('it is damaged: its compressed points cannot be read', { cause });

/** Refuses what laz-perf cannot decode. */
function readCompression({ records, pointFormat }: LasHeader): { isChunked: boolean; chunkSize: number } {
  const range = records.get('laszip encoded 22204');
  if (!range || range.size < ITEMS_AT + ITEM_BYTES)
    throw new Error('it is damaged: it is compressed, but does not say how');
  const record = readRange(subRange(range, 0, ITEMS_AT + ITEM_BYTES));
  const advice = 'unpack it to LAS first, with laszip or PDAL';
  if (pointFormat === 4 || pointFormat === 5) throw new Error(`its compressed points have waveforms; ${advice}`);
  const version = record.readUInt16LE(ITEMS_AT + 4);
  if (!(pointFormat < FIRST_WIDE_FORMAT ? [2] : [3, 4]).includes(version)) {
    throw new Error(`its points have version ${version} of LAZ's compression, which is not read; ${advice}`);
  }
  return { isChunked: record.readUInt16LE(0) !== UNCHUNKED, chunkSize: record.readUInt32LE(12) };
}

/** Where the table is in the file. A writer that cannot seek leaves -1 before the points, and puts it last. */
function tableOffset(file: FileRange, { dataOffset }: LasHeader): number {
  const least = dataOffset + 2 * OFFSET_BYTES;
  if (file.size < least) throw cutShort('its header', least, file.size);
  const first = readRange(subRange(file, dataOffset, OFFSET_BYTES));
  const isLast = first.readBigInt64LE() === -1n;
  const offset = readUint64(isLast ? readRange(subRange(file, file.size - OFFSET_BYTES)) : first, 0);
  if (offset + OFFSET_BYTES > file.size && !isLast) throw cutShort('its header', offset + OFFSET_BYTES, file.size);
  if (offset + OFFSET_BYTES > file.size || offset < dataOffset + OFFSET_BYTES) {
    throw new Error('it is cut short: it was not written to its end, and has no table of its chunks');
  }
  return offset;
}

function* tableOf(file: FileRange, header: LasHeader, chunkSize: number): Generator<Chunk> {
  const end = tableOffset(file, header);
  const count = readRange(subRange(file, end, OFFSET_BYTES)).readUInt32LE(4);
  if (count === 0 && header.count > 0 && hasZeroTail(file)) throw endsInZeros();
  let at = header.dataOffset + OFFSET_BYTES;
  if (count > 1 + (end - at) / 4) throw damagedLaz();
  const decoder = new ArithmeticDecoder(readRange(subRange(file, end + OFFSET_BYTES, (count + 1) * LONGEST_ENTRY)));
  const [nextCount, nextSize] = [decoder.series(), decoder.series()];
  for (let left = count; left > 0; left--) {
    const points = chunkSize === VARIABLE ? nextCount() : chunkSize;
    const size = nextSize();
    if (at + size > end) throw damagedLaz();
    if (points > 0 && size > header.recordBytes) yield { range: subRange(file, at, size), count: points };
    at += size;
  }
}

export function lazChunks(file: FileRange, header: LasHeader, report: Report): Chunk[] {
  const { isChunked, chunkSize } = readCompression(header);
  const chunks = isChunked ? [...tableOf(file, header, chunkSize)] : [{ range: header.data, count: header.count }];
  const last = chunks.at(-1);
  const sum = (): number => chunks.reduce((total, { count }) => total + count, 0);
  if (last && isChunked && chunkSize !== VARIABLE) {
    // The last chunk is not full. One with layers counts its own points, and for others only the header can tell.
    const own = readRange(subRange(last.range, header.recordBytes, 4));
    const rest = header.count - (sum() - chunkSize);
    if (header.pointFormat >= FIRST_WIDE_FORMAT && own.length === 4) last.count = own.readUInt32LE();
    else last.count = rest > 0 && rest <= chunkSize ? rest : 0;
  }
  if (chunks.some(({ range, count }) => count > range.size * MOST_POINTS_IN_A_BYTE)) throw damagedLaz();
  const held = sum();
  if (held === 0 && (last || header.count > 0))
    throw new Error(`it is damaged: its header's count of points does not fit its chunks`);
  if (held !== header.count) {
    const text = held < header.count ? shortfall(header.count, held) : `its header counts too few points`;
    report.add(
      'repaired',
      report.file,
      last?.count === 0
        ? `its header's count is wrong, so its last chunk is left out, after ${counted(held, 'point')}`
        : text,
    );
  }
  return chunks.filter(({ count }) => count > 0);
}
