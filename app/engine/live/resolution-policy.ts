/** The viewport's size over a preview's. Whole numbers keep the enlarged pixels even. */
const DIVISORS = [1, 2, 3, 4, 6, 8, 12, 16, 24];
const FIRST_DIVISOR = 4;

/** Thirty previews a second. */
export const TARGET_FRAME_MS = 33;
/** Between these the resolution stays as it is. The gap is what keeps it from hunting. */
const FAST_MS = 0.8 * TARGET_FRAME_MS;
const SLOW_MS = 1.5 * TARGET_FRAME_MS;
/** One slow frame may be a hiccup, unless it is this slow. */
export const STALLED_MS = 4 * TARGET_FRAME_MS;
/** A finer step must have looked affordable for this long. */
export const REFINE_AFTER_MS = 250;
/** Longer than the gaps between a wheel's notches, and too short to feel like a wait. */
export const REST_AFTER_MS = 150;

/** Chooses the resolution that holds the frame rate while the user moves, and says when they have stopped. */
export class ResolutionPolicy {
  divisor = FIRST_DIVISOR;
  private movedAt = -Infinity;
  private contentChangedAt = -Infinity;
  private wasSlow = false;
  private fastSince: number | null = null;

  constructor(private readonly now: () => number) {}

  moved(): void {
    this.movedAt = this.now();
  }

  /** Unlike a move it does not put full resolution off, since most new content is a file that has just opened. */
  contentChanged(): void {
    this.contentChangedAt = this.now();
  }

  /** Whether another edit is likely to follow soon. */
  isEditing(): boolean {
    return this.now() < Math.max(this.movedAt, this.contentChangedAt) + REST_AFTER_MS;
  }

  /** Zero once the view is at rest. */
  msUntilRest(): number {
    return Math.max(0, this.movedAt + REST_AFTER_MS - this.now());
  }

  /** Reports how long one sample took at the present divisor. */
  frameTook(ms: number): void {
    // Time goes with the pixel count.
    const affordable = DIVISORS.find((divisor) => ms * (this.divisor / divisor) ** 2 <= FAST_MS) ?? DIVISORS.at(-1)!;
    const slow = ms > SLOW_MS;
    this.fastSince = affordable < this.divisor ? (this.fastSince ?? this.now()) : null;
    const coarsen = ms > STALLED_MS || (slow && this.wasSlow);
    const refine = this.fastSince !== null && this.now() - this.fastSince >= REFINE_AFTER_MS;
    this.wasSlow = slow && !coarsen;
    if (!coarsen && !refine) return;
    this.divisor = affordable;
    this.fastSince = null;
  }
}

/** The next step from a preview to full resolution. A very coarse one gets a step between, which costs little. */
export function finerDivisor(divisor: number): number {
  return divisor < 4 ? 1 : Math.max(2, Math.round(divisor / 3));
}
