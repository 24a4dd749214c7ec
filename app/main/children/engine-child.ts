import type { EngineCalls } from '../../protocol/child-calls';
import { messageOf } from '../../protocol/rpc';
import type { Child } from './child';

export type Engine = Child<EngineCalls>;

/** The driver's watchdog fired, or the engine stopped answering. Shorter launches may help. */
export class TimeoutFault extends Error {}

/** For calls whose only way to fail is the engine's death, which the supervisor reports. */
export const ignoreExit = (): void => undefined;

/** The work itself may be what ends each engine. */
const ATTEMPTS = 3;

/** Does `work` in the engine that `ready` gives, and again in the next if that one ends meanwhile. */
export async function despiteFaults<T>(ready: () => Promise<Engine>, work: (engine: Engine) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const engine = await ready();
    try {
      return await work(engine);
    } catch (cause) {
      if (!engine.ended.aborted) throw cause;
      if (attempt === ATTEMPTS) throw new Error(`The tracer failed ${ATTEMPTS} times. ${messageOf(cause)}`, { cause });
    }
  }
}
