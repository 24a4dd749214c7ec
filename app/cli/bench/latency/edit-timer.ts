import { setTimeout } from 'node:timers/promises';
import { FrameSender, type FrameSink } from '../../../engine/live/frame-sender';
import type { FrameHeader } from '../../../protocol/frames';

export type Edit = () => void | Promise<void>;

/** One edit's way to its frames, in ms. The first four add up to the last. */
export interface EditTimes {
  /** The engine hears of an edit only between launches. */
  waitMs: number;
  applyMs: number;
  traceMs: number;
  /** Bringing the frame to the host, as far as that is not done by then. */
  readMs: number;
  /** At any resolution. */
  firstFrameMs: number;
  fullFrameMs: number;
}

interface Arrival {
  header: FrameHeader;
  readFrom: number;
  at: number;
}

/** Stands where the page does, and times edits until their frames lie in the engine's own buffer. */
export class EditTimer implements FrameSink {
  private readonly sender = new FrameSender();
  private generation = -1;
  private listener: ((arrival: Arrival) => void) | null = null;

  /** `signal` ends any wait, with its reason. */
  constructor(
    private readonly signal: AbortSignal,
    private readonly now = () => performance.now(),
  ) {}

  sendFrame(header: FrameHeader, fill: (pixels: Uint8Array) => void): void {
    const readFrom = this.now();
    this.sender.sendFrame(header, fill);
    this.generation = header.generation;
    this.listener?.({ header, readFrom, at: this.now() });
  }

  sendStatus(): void {}

  /** Makes the edit after `pauseMs`, or as soon after as the loop lets it, and counts from when it was due. */
  async time(edit: Edit, pauseMs: number, until: 'first' | 'full' = 'full'): Promise<EditTimes> {
    const wantedAt = this.now() + pauseMs;
    await setTimeout(pauseMs);
    const heardAt = this.now();
    const dueAt = Math.min(wantedAt, heardAt);
    await edit();
    const appliedAt = this.now();
    const { first, last } = await this.framesAfter(this.generation, until);
    return {
      ...{ waitMs: heardAt - dueAt, applyMs: appliedAt - heardAt },
      ...{ traceMs: last.readFrom - appliedAt, readMs: last.at - last.readFrom },
      ...{ firstFrameMs: first.at - dueAt, fullFrameMs: last.at - dueAt },
    };
  }

  private framesAfter(generation: number, until: 'first' | 'full'): Promise<{ first: Arrival; last: Arrival }> {
    const { signal } = this;
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason as Error);
      signal.addEventListener('abort', abort);
      let first: Arrival | undefined;
      this.listener = (arrival) => {
        if (arrival.header.generation <= generation) return;
        first ??= arrival;
        if (until === 'full' && arrival.header.divisor > 1) return;
        this.listener = null;
        signal.removeEventListener('abort', abort);
        resolve({ first, last: arrival });
      };
    });
  }
}
