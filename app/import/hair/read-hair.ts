import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import { counted } from '../../document/counted';
import type { Vec3 } from '../../document/vector';
import { readRange, type FileRange } from '../files/file-range';
import type { Reader } from '../import-context';
import { SiblingNames } from '../names';
import type { Report } from '../report';
import { linearOf } from '../text/vertex-colors';
import { readHeader, type HairHeader } from './header';

const floatsOf = (range: FileRange): Float32Array => new Float32Array(readRange(range).buffer);

/** The points of each strand, which has one more of them than segments. */
function readSizes({ strands, points, arrays, defaults }: HairHeader, report: Report): Uint32Array {
  const segments = arrays.segments && new Uint16Array(readRange(arrays.segments).buffer);
  const needed = strands + (segments?.reduce((sum, count) => sum + count, 0) ?? strands * defaults.segments);
  if (needed > points) {
    throw new Error(`its strands need ${counted(needed, 'point')}, and it has only ${points.toLocaleString('en')}`);
  }
  if (needed < points)
    report.add('repaired', report.file, `left out ${counted(points - needed, 'point')} of no strand`);
  return segments
    ? new Uint32Array(segments).map((count) => count + 1)
    : new Uint32Array(strands).fill(defaults.segments + 1);
}

/** One colour for all is the material's. White is what the format's library writes by default, and black a blank. */
function readColors({ arrays, defaults }: HairHeader): { colors?: Float32Array; dye?: Vec3 } {
  const colors = arrays.colors ? floatsOf(arrays.colors) : Float32Array.from(defaults.color);
  // The published models have 8-bit screen colours. What is no number is repaired later.
  for (let at = 0; at < colors.length; at++) if (Number.isFinite(colors[at])) colors[at] = linearOf(colors[at]);
  if (colors.some((value, at) => !Object.is(value, colors[at % 3]))) return { colors };
  const dye: Vec3 = [colors[0], colors[1], colors[2]];
  const isBlank = !dye.every(Number.isFinite) || dye.every((value) => value >= 1) || dye.every((value) => value <= 0);
  return isBlank ? {} : { dye };
}

export const readHair: Reader = async ({ path, range }, builder, { report, progress }) => {
  const header = readHeader(range);
  const { arrays, defaults } = header;
  if (!arrays.points) throw new Error('its header says that it has no array of points');
  const sizes = readSizes(header, report);
  // The format has no word on this, but the models that were published with it agree.
  builder.describe({ upAxis: 'z' });
  if (header.hasOtherArrays) report.add('ignored', report.file, 'its arrays after the colours are not read');
  if (arrays.transparency ?? defaults.transparency > 0) {
    report.add('assumed', report.file, 'its transparency is not used, since a fibre lets light through anyway');
  }

  progress('Reading strands', 0);
  const positions = floatsOf(arrays.points);
  const widths = arrays.thickness ? floatsOf(arrays.thickness) : Float32Array.of(defaults.thickness);
  const { colors, dye } = readColors(header);
  if (!colors && !dye) report.add('assumed', report.file, 'it gives no colour but white or black, and is shown brown');
  progress('Storing strands', 0.3);
  const { name } = parse(path);
  const placement = { id: new SiblingNames().idOf(name), transform: IDENTITY };
  const look = { isHair: true, hairFactors: dye && { baseColor: dye } };
  await builder.addStrands(name, [{ positions, sizes, widths, colors }], [placement], look);
};
