import type { Vec3 } from '../../document/vector';
import { DEFAULT_FACTORS } from '../material/material-request';
import type { Channel } from '../mesh/polygon-mesh';
import { linearOf } from '../text/vertex-colors';

const PART_COLOR = 'COLOR=';
const FLAG = 0x8000;
/** After the 15-bit colours comes the entry for a facet that has none. */
const UNCOLORED = FLAG;

/**
 * The colours of a binary STL: of each corner, or else of the whole part, or neither. There are two conventions.
 * Materialise puts "COLOR=" and RGBA in the title, red in a facet's low five bits, and clears the top bit to use them.
 * VisCAM and SolidView put blue in the low bits, and set the top bit.
 */
export function facetColors(title: Buffer, attributes: Uint16Array): { colors?: Channel; color?: Vec3 } {
  const at = title.indexOf(PART_COLOR) + PART_COLOR.length;
  const isMaterialise = at >= PART_COLOR.length && at + 3 <= title.length;
  const partColor = isMaterialise ? ([0, 1, 2].map((k) => linearOf(title[at + k] / 255)) as Vec3) : undefined;
  const isOwn = (attribute: number): boolean => attribute < FLAG === isMaterialise;
  // Attributes that were left at 0 do not mean a black part.
  let isColored = false;
  for (let i = 0; i < attributes.length && !isColored; i++) isColored = attributes[i] !== 0 && isOwn(attributes[i]);
  if (!isColored) return { color: partColor };

  const values = new Float32Array((UNCOLORED + 1) * 4).fill(1);
  for (let bits = 0; bits < UNCOLORED; bits++) {
    for (let k = 0; k < 3; k++)
      values[bits * 4 + (isMaterialise ? k : 2 - k)] = linearOf(((bits >> (5 * k)) & 31) / 31);
  }
  values.set(partColor ?? DEFAULT_FACTORS.baseColor, UNCOLORED * 4);
  const indices = new Uint32Array(attributes.length * 3);
  for (let corner = 0; corner < indices.length; corner++) {
    const attribute = attributes[Math.floor(corner / 3)];
    indices[corner] = isOwn(attribute) ? attribute & ~FLAG : UNCOLORED;
  }
  return { colors: { values, indices } };
}
