// Finds how many keys a motion needs.
import { IDENTITY } from '../../document/affine';
import { boundsDiagonal } from '../../document/bounds';
import { betweenKeys, keyShares } from '../../document/motion';
import { MOST_MOTION_KEYS } from '../../document/scene';
import { boundsOfPoints } from '../mesh/placed-bounds';

export const MOST_SEGMENTS = MOST_MOTION_KEYS - 1;
/** As shares of a thing's size: a move that is only rounding, and a gap from its true path that shows. */
const UNMOVED = 1e-6;
const VISIBLE_GAP = 0.02;

/** Some points of a thing, as x, y, z, and so on. */
export type Marks = Float64Array;

function widestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let most = 0;
  for (let at = 0; at < a.length; at += 3) {
    most = Math.max(most, (a[at] - b[at]) ** 2 + (a[at + 1] - b[at + 1]) ** 2 + (a[at + 2] - b[at + 2]) ** 2);
  }
  return Math.sqrt(most);
}

/** The path of one thing while the shutter is open. */
export class Track {
  /** A power of two, or 0 if it stands still. Undefined until enough moments are known. */
  segments: number | undefined;
  /** Even the most keys cut its corners. */
  isTooFast = false;

  /** `marksAt` takes a share of the shutter. `tolerance` is the share of its size by which keys may miss its path. */
  constructor(
    private readonly marksAt: (share: number) => Marks,
    private readonly tolerance: number,
  ) {}

  /** `shares` are the times that are known: the keys of `known` segments, and any others. */
  fit(shares: number[], known: number): void {
    const marks = new Map(shares.map((share) => [share, this.marksAt(share)]));
    const all = [...marks.values()];
    const size = Math.max(...all.map((points) => boundsDiagonal(boundsOfPoints(points, IDENTITY))));
    const gapWith = (segments: number): number => {
      const keys = keyShares(segments).map((share) => marks.get(share)!);
      return Math.max(...[...marks].map(([share, points]) => widestGap(points, betweenKeys(keys, share))));
    };
    if (all.every((points) => widestGap(points, all[0]) <= UNMOVED * size)) this.segments = 0;
    // Fewer than are known, so that the middle of each segment is checked.
    for (let segments = 1; this.segments === undefined && segments < known; segments *= 2) {
      if (gapWith(segments) <= this.tolerance * size) this.segments = segments;
    }
    if (this.segments !== undefined || known < MOST_SEGMENTS) return;
    this.segments = MOST_SEGMENTS;
    this.isTooFast = gapWith(MOST_SEGMENTS) > VISIBLE_GAP * size;
  }

  /** What `valueAt` gives at each key, unless it stands still. */
  keys<T>(valueAt: (share: number) => T): T[] | undefined {
    return this.segments ? keyShares(this.segments).map(valueAt) : undefined;
  }
}
