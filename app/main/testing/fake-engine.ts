import type { EngineCalls, EngineEvent } from '../../protocol/child-calls';
import { answer, RpcClient } from '../../protocol/rpc';
import type { Engine } from '../children/engine-child';
import type { EngineChoices } from '../children/engine-supervisor';

/** An engine with no process, for tests. `handlers` answer its calls. */
export class FakeEngine implements Engine {
  readonly call: Engine['call'];
  readonly exited = Promise.resolve();
  readonly kill: Engine['kill'];
  readonly ended: AbortSignal;
  cpuSeconds = (): number => 0;
  /** Answers the waiting `nextEvent`. */
  tell: (event: EngineEvent) => void = () => undefined;

  constructor(
    readonly choices: EngineChoices,
    handlers: object,
  ) {
    const nextEvent = () => new Promise((resolve) => (this.tell = resolve));
    const client: RpcClient<EngineCalls, unknown> = new RpcClient((data) =>
      queueMicrotask(
        () => void answer({ nextEvent, ...handlers }, { data, ports: [] }, (reply) => client.receive(reply)),
      ),
    );
    const ending = new AbortController();
    this.call = client.call.bind(client);
    this.ended = ending.signal;
    this.kill = (cause) => {
      if (ending.signal.aborted) return;
      ending.abort(cause);
      client.close(cause);
    };
  }
}
