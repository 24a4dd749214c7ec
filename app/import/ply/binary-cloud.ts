import { counted } from '../../document/counted';
import type { CloudSource } from '../cloud/cloud-source';
import { checkPointsHeld } from '../cloud/missing-points';
import { subRange, type FileRange } from '../files/file-range';
import type { Report } from '../report';
import { CHUNK_BYTES } from '../text/chunk-size';
import { TELLING_ZEROS, writtenSize } from '../text/zero-tail';
import type { Element, Header } from './header';
import type { PlyPiece } from './pack-piece';
import type { PointProperties } from './point-properties';
import { readBinaryRows, reportExtraBytes } from './read-body';
import { RowReader, type Target } from './row-reader';
import { SCALAR_BYTES } from './scalars';

/** The bytes that these elements take from the start of `body`. */
function sizeOf(body: FileRange, elements: Element[], format: Header['format']): number {
  const readers = elements.map((element) => new RowReader(element, new Map<string, Target>(), format));
  return readBinaryRows(body, readers).at(-1)?.end ?? 0;
}

/** Cuts the vertices into pieces. Only rows that hold lists must be walked for that. */
export function binaryCloud(file: FileRange, header: Header, index: number, points: PointProperties, report: Report) {
  const { element, slots } = points;
  const { format, elements } = header;
  const body = subRange(file, header.bytes);
  const rows = subRange(body, sizeOf(body, elements.slice(0, index), format));
  const hasLists = element.properties.some(({ countType }) => countType !== undefined);
  const rowBytes = element.properties.reduce((sum, { type, countType }) => sum + SCALAR_BYTES[countType ?? type], 0);
  const held = Math.min(element.count, Math.floor(rows.size / rowBytes));
  checkPointsHeld(element.count, held, report);

  const pieceRows = Math.ceil(CHUNK_BYTES / rowBytes);
  const pieces: Omit<PlyPiece, 'plan'>[] = [];
  let end = 0;
  for (let first = 0; first < held; first += pieceRows) {
    const part = { ...element, count: Math.min(pieceRows, held - first) };
    const size = hasLists ? sizeOf(subRange(rows, end), [part], format) : part.count * rowBytes;
    pieces.push({ range: subRange(rows, end, size), element: part, format, slots });
    end += size;
  }

  if (held === element.count && elements.slice(index + 1).every(({ count }) => count === 0)) {
    reportExtraBytes(rows.size - end, report);
  }
  const zeros = end - writtenSize(subRange(rows, 0, end));
  if (zeros >= Math.max(TELLING_ZEROS, 2 * rowBytes)) {
    const text = `it ends in ${counted(Math.floor(zeros / rowBytes), 'point')} of only zeros, and may be cut short`;
    report.add('ignored', report.file, text);
  }
  return {
    format: points.format,
    pack: (plan, run) =>
      run(
        'packPlyPiece',
        pieces.map((piece) => ({ ...piece, plan })),
      ),
  } satisfies CloudSource;
}
