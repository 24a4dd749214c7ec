// Tells from their numbers whether X and Y are longitude and latitude, in which a landscape is a thin needle.
import type { Vec3 } from '../../document/vector';
import { areDegrees } from '../cloud/degrees';
import { isNoDataMark } from '../cloud/no-data';

/** Height over width. A mast may reach the first; at the last, a cloud would be a needle in metres too. */
const SLENDERNESS = { doubtful: 100, likely: 1000, sure: 10_000, most: 1e6 };
/** A model stands on its origin, or within so many units or so many of its own widths. */
const NEAR_ORIGIN = { units: 1, widths: 10 };
/** Degrees need five more decimals than metres, and are seldom written with fewer than so many more. */
const EXTRA_DECIMALS = 3;
const FEWEST_POINTS = 8;
/** No ground is as far from the sea, in metres or in feet. */
const LARGEST_HEIGHT = 40_000;

const extent = (values: number[]): number => Math.max(...values) - Math.min(...values);
const decimals = (values: number[]): number =>
  Math.max(...values.map((value) => /\.(\d+)/.exec(`${value}`)?.[1].length ?? 0));

/** It is `unsure` too where the latitude comes first. */
export function guessDegrees(sampled: Vec3[]): 'yes' | 'unsure' | 'no' {
  const points = sampled.filter(([, , z]) => Math.abs(z) < LARGEST_HEIGHT && !isNoDataMark(z));
  const isLongitudeFirst = points.every(([x, y]) => areDegrees(x, y));
  if (points.length < FEWEST_POINTS || !(isLongitudeFirst || points.every(([x, y]) => areDegrees(y, x)))) return 'no';
  const [xs, ys, zs] = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
  const eastExtent = Math.min(
    extent(xs),
    extent(xs.map((x) => (x + 540) % 360)),
    extent(xs.map((x) => (x + 360) % 360)),
  );
  const width = Math.max(eastExtent, extent(ys));
  // One stray height makes no needle.
  const slenderness = extent([...zs].sort((a, b) => a - b).slice(1, -1)) / width;
  const isNearOrigin = Math.hypot(xs[0], ys[0]) < Math.max(NEAR_ORIGIN.units, NEAR_ORIGIN.widths * width);
  if (isNearOrigin || !(slenderness > SLENDERNESS.doubtful && slenderness < SLENDERNESS.most)) return 'no';
  const isFine = Math.min(decimals(xs), decimals(ys)) >= decimals(zs) + EXTRA_DECIMALS;
  return isLongitudeFirst && slenderness > (isFine ? SLENDERNESS.likely : SLENDERNESS.sure) ? 'yes' : 'unsure';
}
