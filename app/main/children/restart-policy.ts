const MEMORY_MS = 60_000;
/** Windows gives up on a GPU at its sixth reset in a minute, so we stop at the third fault. */
const DELAYS_MS = [0, 1000];
/** After each timeout. The first is half of the shortest ordinary launch. */
const LONGEST_LAUNCHES_MS = [4, 2, 1];

/** Backs off from a device that keeps failing. */
export class RestartPolicy {
  private faultTimes: number[] = [];
  private timeouts = 0;

  constructor(private readonly now: () => number) {}

  /** Records a fault. Returns the wait in ms before the next start, or null to leave that to the user. */
  faulted({ isTimeout = false } = {}): number | null {
    if (isTimeout) this.timeouts++;
    this.faultTimes = this.faultTimes.filter((time) => this.now() - time < MEMORY_MS);
    return DELAYS_MS[this.faultTimes.push(this.now()) - 1] ?? null;
  }

  /** Null until a launch has timed out. Timeouts are never forgotten. */
  longestLaunchMs(): number | null {
    return LONGEST_LAUNCHES_MS.slice(0, this.timeouts).at(-1) ?? null;
  }
}
