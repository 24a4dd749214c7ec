// Files do not say which number stands for white.
import { counted } from '../../document/counted';
import { ROW_SIZE, Slot, type RowFormat } from './cloud-source';

const WHITES = [1, 255, 1023, 4095, 65_535];
/** This share of the coloured points may be brighter than white, and one point may if there are so many. */
const OUTLIERS = { share: 0.001, fewestPoints: 100 };

/** Only such colours have a white to find. */
export const isSrgb = ({ colors }: RowFormat): boolean => colors === 'srgb' || colors === 'srgb-integer';

/** For each white, how many points need it. Black points need none. */
export type ScaleCounts = number[];
export const emptyScaleCounts = (): ScaleCounts => WHITES.map(() => 0);

/** A scale holds the number after its white too, since programs multiply by 256 for 255. */
export function countScales(rows: Float64Array, end: number, counts: ScaleCounts): void {
  for (let at: number = Slot.Red; at < end; at += ROW_SIZE) {
    const value = Math.max(rows[at], rows[at + 1], rows[at + 2]);
    if (!(value > 0 && value < Infinity)) continue;
    counts[value < 2 ? 0 : value <= 256 ? 1 : value <= 1024 ? 2 : value <= 4096 ? 3 : 4]++;
  }
}

const pointsFrom = (counts: ScaleCounts, scale: number): number => counts.slice(scale).reduce((a, b) => a + b, 0);

/** The first white that fits all but a few of the points. */
export function cloudWhite(format: RowFormat, counts: ScaleCounts): number {
  if (!isSrgb(format)) return 1;
  const points = pointsFrom(counts, 0);
  const tolerated = points < OUTLIERS.fewestPoints ? 0 : Math.ceil(points * OUTLIERS.share);
  const white = WHITES[WHITES.findIndex((_, scale) => pointsFrom(counts, scale + 1) <= tolerated)];
  return format.colors === 'srgb' ? white : Math.max(white, 255);
}

/** What to report of a white that is unusual, or that some colours exceed. */
export function whiteNote(white: number, counts: ScaleCounts, largest: number): string | undefined {
  const taken = `${white.toLocaleString('en')} is taken for white`;
  const reach = `its colours reach ${largest.toLocaleString('en')}`;
  const outliers = pointsFrom(counts, WHITES.indexOf(white) + 1);
  if (outliers > 0) return `${reach}, but ${taken}, since that fits all but ${counted(outliers, 'point')}`;
  return white === 1023 || white === 4095 || largest >= white + 1 ? `${reach}, and ${taken}` : undefined;
}
