import { counted } from '../../document/counted';
import type { Vec3 } from '../../document/vector';
import { cutShort, readInto, readRange, subRange, type FileRange } from '../files/file-range';
import type { ImportContext } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { CHUNK_BYTES } from '../text/chunk-size';
import type { Geometry } from '../text/sub-mesh';
import { reportReading } from '../text/text-file';
import { endsInZeros, writtenSize } from '../text/zero-tail';
import { facetColors } from './colors';
import { Welder } from './welder';

export const TITLE_BYTES = 80;
const HEADER_BYTES = 84;
/** A normal, three corners, and two bytes that some programs use for a colour. */
const FACET_BYTES = 50;
const CORNERS_AT = 12;
const LAST_CORNER_AT = 36;
const ATTRIBUTE_AT = 48;

const statedCount = (range: FileRange): number => readRange(subRange(range, TITLE_BYTES, 4)).readUInt32LE();

/** Whether the file is exactly as long as a binary one with its count. A title that starts with "solid" tells nothing. */
export const hasBinarySize = (range: FileRange): boolean =>
  range.size >= HEADER_BYTES && range.size === HEADER_BYTES + statedCount(range) * FACET_BYTES;

function facetCount(range: FileRange, { report }: ImportContext): number {
  if (range.size < HEADER_BYTES) throw cutShort('the header of a binary STL', HEADER_BYTES, range.size);
  const stated = statedCount(range);
  const held = (range.size - HEADER_BYTES) / FACET_BYTES;
  if (stated > held) {
    throw cutShort(`its count of ${counted(stated, 'triangle')}`, HEADER_BYTES + stated * FACET_BYTES, range.size);
  }
  if (stated === held) return stated;
  // Programs that write as they go leave the count at 0, or let it overflow.
  if (Number.isInteger(held) || stated === 0) {
    if (!Number.isInteger(held))
      throw new Error('it is cut short or not an STL file: it has no count, and ends inside a triangle');
    report.add(
      'repaired',
      report.file,
      `its header counts ${counted(stated, 'triangle')}, but it holds ${held.toLocaleString('en')}`,
    );
    return held;
  }
  const extra = range.size - HEADER_BYTES - stated * FACET_BYTES;
  report.add('ignored', report.file, `it has ${counted(extra, 'byte')} after its last triangle`);
  return stated;
}

/** The count without the facets of zeros that the file ends in. */
function writtenFacetCount(range: FileRange, context: ImportContext): number {
  const { report } = context;
  const writtenBytes = writtenSize(range) - HEADER_BYTES;
  if (range.size > HEADER_BYTES && writtenBytes <= 0) throw endsInZeros();
  const count = facetCount(range, context);
  if (count === 0 || writtenBytes > (count - 1) * FACET_BYTES) return count;
  // The facet in which the zeros start would be a spike to the origin, if they take a whole corner of it.
  const written = Math.ceil((writtenBytes - LAST_CORNER_AT) / FACET_BYTES);
  if (written <= 0) throw endsInZeros();
  const lost = counted(count - written, 'triangle');
  report.add('repaired', report.file, `left out its last ${lost}: it ends in zeros, as an unfinished download does`);
  return written;
}

/** `color` is that of the whole part, if the facets have none of their own. */
export function readBinary(range: FileRange, context: ImportContext): { geometry: Geometry; color?: Vec3 } {
  const count = writtenFacetCount(range, context);
  checkLimit(count, LIMITS.meshTriangles, 'triangles in one mesh');
  const blockFacets = Math.min(Math.ceil(CHUNK_BYTES / FACET_BYTES), count);
  const block = new DataView(new ArrayBuffer(blockFacets * FACET_BYTES));
  const points = new Float32Array(blockFacets * 9);
  const attributes = new Uint16Array(count);
  const welder = new Welder(Float32Array);
  for (let first = 0; first < count; first += blockFacets) {
    const facets = Math.min(blockFacets, count - first);
    readInto(subRange(range, HEADER_BYTES + first * FACET_BYTES, facets * FACET_BYTES), block);
    for (let facet = 0, at = 0; facet < facets; facet++, at += FACET_BYTES) {
      for (let k = 0; k < 9; k++) points[facet * 9 + k] = block.getFloat32(at + CORNERS_AT + k * 4, true);
      const attribute = block.getUint16(at + ATTRIBUTE_AT, true);
      if (attribute !== 0) attributes[first + facet] = attribute;
    }
    welder.add(points.subarray(0, facets * 9), (count - first - facets) / facets);
    reportReading(context.progress, (first + facets) / count);
  }
  const { colors, color } = facetColors(readRange(subRange(range, 0, TITLE_BYTES)), attributes);
  return { geometry: { positions: welder.positions.view(), corners: welder.corners.view(), colors }, color };
}
