/** Runs `step` again after the wait that it returns, or not at all after null. Messages are handled in between. */
export class Stepper {
  /** No step is due until the next `wake`. */
  isIdle = true;
  private cancel = (): void => undefined;

  constructor(
    private readonly step: () => number | null,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Steps as soon as the event loop is free. */
  wake(): void {
    this.schedule(0);
  }

  private schedule(waitMs: number | null): void {
    this.cancel();
    this.isIdle = waitMs === null;
    if (waitMs === null) return;
    const run = () => {
      try {
        this.schedule(this.step());
      } catch (error) {
        this.onError(error);
      }
    };
    if (waitMs === 0) {
      // A timer would leave the device idle for a millisecond after each launch.
      const immediate = setImmediate(run);
      this.cancel = () => clearImmediate(immediate);
    } else {
      const timer = setTimeout(run, waitMs);
      this.cancel = () => clearTimeout(timer);
    }
  }
}
