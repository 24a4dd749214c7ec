import { app, utilityProcess, type MessagePortMain } from 'electron';
import { RpcClient, type Calls, type RpcReply } from '../protocol/rpc';

export interface Child<T extends Calls> {
  call: RpcClient<T, MessagePortMain>['call'];
  /** Aborts with the cause when the process exits or is killed, before any call is rejected for that. */
  ended: AbortSignal;
  /** Resolves once the process is gone, and so has given its memory back. */
  exited: Promise<void>;
  /** Ends the process, and rejects the calls that wait on it with `cause`. */
  kill(cause: Error): void;
  /** The processor time that it has used. */
  cpuSeconds(): number;
}

/** Starts a utility process that answers the calls in `T`. `role` names it in messages and in process lists. */
export function startChild<T extends Calls>(role: string, script: string, args: string[] = []): Child<T> {
  const child = utilityProcess.fork(script, args, { serviceName: `Tessera ${role}` });
  const client = new RpcClient<T, MessagePortMain>((request, ports) => child.postMessage(request, ports));
  const ending = new AbortController();
  child.on('message', (reply: RpcReply) => client.receive(reply));

  function end(cause: Error): void {
    ending.abort(cause);
    client.close(cause);
  }

  /** A process that hangs may not heed the SIGTERM that Electron's own `kill` sends. */
  function sendKill(): void {
    try {
      if (child.pid) process.kill(child.pid, 'SIGKILL');
    } catch {
      // It has exited, and the event is on its way.
    }
  }

  return {
    call: client.call.bind(client),
    ended: ending.signal,
    exited: new Promise((resolve) =>
      child.once('exit', (code) => {
        end(new Error(`The ${role}'s process ended unexpectedly (code ${code}).`));
        resolve();
      }),
    ),
    kill(cause) {
      if (ending.signal.aborted) return;
      end(cause);
      sendKill();
      // Until it has spawned there is nothing to signal.
      child.once('spawn', sendKill);
    },
    cpuSeconds: () => app.getAppMetrics().find(({ pid }) => pid === child.pid)?.cpu.cumulativeCPUUsage ?? 0,
  };
}
