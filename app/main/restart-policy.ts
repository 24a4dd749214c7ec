const MEMORY_MS = 60_000;
/** Windows gives up on a GPU at its sixth reset in a minute, so we stop well before. */
const DELAYS_MS = [0, 1000, 3000];

/** Backs off from an engine that keeps failing. */
export class RestartPolicy {
  private faultTimes: number[] = [];

  constructor(private readonly now: () => number) {}

  /** Records a fault. Returns the wait in ms before the next start, or null to leave that to the user. */
  faulted(): number | null {
    this.faultTimes = this.faultTimes.filter((time) => this.now() - time < MEMORY_MS);
    return DELAYS_MS[this.faultTimes.push(this.now()) - 1] ?? null;
  }
}
