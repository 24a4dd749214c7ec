/** Of the device's time, behind another program's window. The promise is 30%, and a timer can fire early. */
const BACKGROUND_SHARE = 0.25;

/** Leaves the device alone after each piece of work, for long enough to keep to a share of its time. */
export class TimeShare {
  private nextTurnAt = -Infinity;

  constructor(private readonly now: () => number) {}

  /** Zero once the next piece may start. */
  msUntilTurn(): number {
    return Math.max(0, Math.ceil(this.nextTurnAt - this.now()));
  }

  workedSince(startedAt: number): void {
    this.nextTurnAt = startedAt + (this.now() - startedAt) / BACKGROUND_SHARE;
  }
}
