import type { EngineEvent } from '../../protocol/child-calls';
import { messageOf } from '../../protocol/rpc';
import type { TracerErrorCode } from '../addon';

const codeOf = (error: unknown) => (error as { code?: TracerErrorCode } | null)?.code;

/** Only a new process clears such an error. */
export function isSticky(error: unknown): boolean {
  return codeOf(error) === 'timeout' || codeOf(error) === 'deviceFault';
}

export type Warn = (title: string, detail: string) => void;

/** What the engine has to say unasked, held until main calls for it. */
export class EngineEvents {
  private readonly queue: EngineEvent[] = [];
  private onEvent = (): void => undefined;

  readonly warn: Warn = (title, detail) => this.push({ type: 'warning', title, detail });

  /** Never settles. A handler returns it, and main fails that call when it ends the process. */
  fault(error: unknown): Promise<never> {
    this.push({ type: 'fault', cause: messageOf(error), isTimeout: codeOf(error) === 'timeout' });
    return new Promise(() => undefined);
  }

  /** One call at a time. */
  async next(): Promise<EngineEvent> {
    if (this.queue.length === 0) await new Promise<void>((resolve) => (this.onEvent = resolve));
    return this.queue.shift()!;
  }

  private push(event: EngineEvent): void {
    this.queue.push(event);
    this.onEvent();
  }
}
