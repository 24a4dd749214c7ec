// The layout is that of cyHairFile.h in Cem Yuksel's cyCodeBase.
import type { Vec3 } from '../../document/vector';
import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import { checkStrandVertices } from '../strands/strand-part';

const HEADER_BYTES = 128;
/** In their order in the file, which is also that of their flag bits. */
const ARRAYS = ['segments', 'points', 'thickness', 'transparency', 'colors'] as const;

export interface HairHeader {
  strands: number;
  points: number;
  /** Where the arrays are that the file has. */
  arrays: Partial<Record<(typeof ARRAYS)[number], FileRange>>;
  hasOtherArrays: boolean;
  /** Each stands in for an array that it lacks. */
  defaults: { segments: number; thickness: number; transparency: number; color: Vec3 };
}

/** Refuses a file that is too large, or that holds less than its header says. */
export function readHeader(range: FileRange): HairHeader {
  const bytes = readRange(subRange(range, 0, HEADER_BYTES));
  if (bytes.toString('latin1', 0, 4) !== 'HAIR') {
    throw new Error("it does not begin with HAIR, so it is not in Cem Yuksel's hair format");
  }
  if (bytes.length < HEADER_BYTES) throw new Error('it is cut short: it ends inside its header');
  const [strands, points, flags, segments] = [4, 8, 12, 16].map((at) => bytes.readUInt32LE(at));
  const [thickness, transparency, red, green, blue] = [20, 24, 28, 32, 36].map((at) => bytes.readFloatLE(at));
  checkStrandVertices(points);

  const sizes = [2 * strands, 12 * points, 4 * points, 4 * points, 12 * points];
  const arrays: HairHeader['arrays'] = {};
  let end = HEADER_BYTES;
  for (const [bit, name] of ARRAYS.entries()) {
    if (!(flags & (1 << bit))) continue;
    arrays[name] = subRange(range, end, sizes[bit]);
    end += sizes[bit];
  }
  if (end > range.size) throw cutShort('its header', end, range.size);
  const defaults: HairHeader['defaults'] = { segments, thickness, transparency, color: [red, green, blue] };
  return { strands, points, arrays, hasOtherArrays: flags >>> ARRAYS.length !== 0, defaults };
}
