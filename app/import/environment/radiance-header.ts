import { quote } from '../wording';

const LONGEST_HEADER = 65_536;
/** XYZ pixels are in candelas and RGB ones in watts. This is Radiance's rate between them. */
const LUMENS_PER_WATT = 179;
/** Linear Rec. 709 from CIE XYZ, row by row. */
const XYZ_TO_RGB = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];
const RGB_TO_RGB = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export interface RadianceHeader {
  /** Where the pixels start. */
  start: number;
  width: number;
  height: number;
  /** Scan lines may be rows or columns, and run either way. Texels are counted row by row from the top. */
  lines: { count: number; length: number; firstTexel: number; lineStep: number; texelStep: number };
  /** The 3 x 3 matrix from a stored pixel to radiance, row by row. */
  toRgb: number[];
}

/** Radiance's white has equal X, Y and Z, and stays white. */
function formatMatrix(variables: string): number[][] {
  const format = /^FORMAT=[ \t]*(\S+)/m.exec(variables)?.[1] ?? '32-bit_rle_rgbe';
  if (format.toLowerCase() === '32-bit_rle_rgbe') return RGB_TO_RGB;
  if (format.toLowerCase() !== '32-bit_rle_xyze') {
    throw new Error(`its pixels are ${quote(format)}, and only RGBE and XYZE are read`);
  }
  return XYZ_TO_RGB.map((row) => row.map((weight) => weight / (row[0] + row[1] + row[2]) / LUMENS_PER_WATT));
}

/** What each channel has been multiplied by, all lines together. Some programs write 0 for none. */
function appliedFactors(variables: string): number[] {
  let applied = [1, 1, 1];
  for (const [, name, text] of variables.matchAll(/^(EXPOSURE|COLORCORR)=(.*)/gm)) {
    const values = text.trim().split(/\s+/).map(Number);
    const factors = applied.map((_, channel) => values[name === 'EXPOSURE' ? 0 : channel]);
    if (factors.every((factor) => factor > 0 && factor < Infinity)) applied = applied.map((all, k) => all * factors[k]);
  }
  return applied;
}

export function readRadianceHeader(bytes: Buffer): RadianceHeader {
  const text = bytes.toString('latin1', 0, LONGEST_HEADER);
  const size = /\n\r?\n([-+][XY])[ \t]+(\d+)[ \t]+([-+][XY])[ \t]+(\d+)[ \t]*\r?\n/.exec(text);
  if (!size || size[1][1] === size[3][1]) throw new Error('its header does not end in a size such as "-Y 512 +X 1024"');
  const [all, outer, count, inner, length] = size;
  const [width, height] = outer[1] === 'Y' ? [+length, +count] : [+count, +length];
  const steps: Record<string, number> = { '+X': 1, '-X': -1, '-Y': width, '+Y': -width };
  const axes = [outer, inner];
  const firstTexel = (axes.includes('-X') ? width - 1 : 0) + (axes.includes('+Y') ? (height - 1) * width : 0);
  const variables = text.slice(0, size.index);
  const applied = appliedFactors(variables);
  return {
    start: size.index + all.length,
    width,
    height,
    lines: { count: +count, length: +length, firstTexel, lineStep: steps[outer], texelStep: steps[inner] },
    toRgb: formatMatrix(variables).flatMap((row) => row.map((weight, channel) => weight / applied[channel])),
  };
}
