import { AXES } from '../../document/bounds';
import type { Bounds, Vec3 } from '../../document/vector';
import { length, subtract } from '../../document/vector-math';

const MOST_SAMPLES = 8192;
/** At each end of an axis, this share of a cloud may be strays. */
const STRAY_SHARE = 0.01;
/** In fewer points, nothing tells a stray from the rest. */
const FEWEST_WITH_STRAYS = 20;
/** A stray lies beyond a gap of this share of the cloud's length, and of this many of the sample's own spacings. */
const STRAY_GAP = { share: 0.1, spacings: 8 };

const median = (sorted: Float64Array): number => sorted[sorted.length >> 1];

/** Where most of a cloud is. */
export interface Bulk {
  center: Vec3;
  /** Half of the points are within this of the centre. */
  radius: number;
  /** Cuts the cloud's exact bounds back, on each side where strays set them. */
  trim(exact: Bounds): Bounds;
}

/** Every nth position of a cloud, with n doubled as it grows. It does not depend on the pieces in which they come. */
export class PositionSample {
  private positions: Vec3[] = [];
  private step = 1;
  private seen = 0;

  /** `size` is the words in each record. */
  add(records: Float32Array, size: number): void {
    const end = this.seen + records.length / size;
    for (let next; (next = this.positions.length * this.step) < end;) {
      const at = (next - this.seen) * size;
      if (this.positions.push([records[at], records[at + 1], records[at + 2]]) < MOST_SAMPLES) continue;
      this.positions = this.positions.filter((_, index) => index % 2 === 0);
      this.step *= 2;
    }
    this.seen = end;
  }

  /** Repeats count once, since scanners write a zero for each beam that met nothing. There must be a position. */
  bulk(): Bulk {
    const distinct = [...new Map(this.positions.map((position) => [position.join(), position])).values()];
    const sorted = AXES.map((axis) => Float64Array.from(distinct, (position) => position[axis]).sort());
    const center = sorted.map(median) as Vec3;
    const radius = median(Float64Array.from(distinct, (position) => length(subtract(position, center))).sort());
    return { center, radius, trim: (exact) => trimmed(exact, sorted) };
  }
}

/** Grows from the middle of each axis outwards, and stops at the first wide gap. */
function trimmed(exact: Bounds, sorted: Float64Array[]): Bounds {
  const count = sorted[0].length;
  if (count < FEWEST_WITH_STRAYS) return exact;
  const doubtful = Math.ceil(count * STRAY_SHARE);
  const longest = Math.max(...sorted.map((values) => values[count - 1 - doubtful] - values[doubtful]));
  const gap = longest * Math.max(STRAY_GAP.share, STRAY_GAP.spacings / Math.sqrt(count));
  const reach = (outwards: number[]): number =>
    outwards.reduce((edge, value) => (Math.abs(value - edge) <= gap ? value : edge));
  return {
    min: AXES.map((axis) => reach([exact.min[axis], ...sorted[axis].subarray(0, doubtful + 1)].reverse())) as Vec3,
    max: AXES.map((axis) => reach([...sorted[axis].subarray(-doubtful - 1), exact.max[axis]])) as Vec3,
  };
}
