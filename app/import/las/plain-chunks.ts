import { counted } from '../../document/counted';
import { checkPointCount } from '../cloud/cloud-source';
import { checkPointsHeld, shortfall } from '../cloud/missing-points';
import { subRange } from '../files/file-range';
import type { Report } from '../report';
import { CHUNK_BYTES } from '../text/chunk-size';
import { TELLING_ZEROS, endsInZeros, writtenSize } from '../text/zero-tail';
import type { LasHeader } from './header';
import type { Chunk } from './laz-chunks';

/** A file that ends right after a record was not cut, so there the header is wrong, as it is if its writer was stopped. */
function pointsIn({ count, data, recordBytes }: LasHeader, report: Report): number {
  const held = Math.floor(data.size / recordBytes);
  if (count === 0 && held > 0) {
    report.add('repaired', report.file, `its header counts no points, and there are ${held.toLocaleString('en')}`);
    return held;
  }
  if (held > count) {
    const extra = counted(data.size - count * recordBytes, 'byte');
    report.add('ignored', report.file, `it has ${extra} more than its header accounts for`);
  } else if (held < count && held > 0 && data.size % recordBytes === 0) {
    report.add('repaired', report.file, `it may be cut short: ${shortfall(count, held)}`);
  } else {
    checkPointsHeld(count, held, report);
  }
  return Math.min(held, count);
}

/** The points of a file that is not compressed. */
export function plainChunks(header: LasHeader, report: Report): Chunk[] {
  const { recordBytes } = header;
  const count = pointsIn(header, report);
  checkPointCount(count);
  const data = subRange(header.data, 0, count * recordBytes);
  if (data.size - writtenSize(data) >= Math.max(TELLING_ZEROS, 3 * recordBytes)) throw endsInZeros();
  const each = Math.ceil(CHUNK_BYTES / recordBytes);
  return Array.from({ length: Math.ceil(count / each) }, (_, at) => {
    const range = subRange(data, at * each * recordBytes, each * recordBytes);
    return { range, count: range.size / recordBytes };
  });
}
