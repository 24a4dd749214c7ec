import { app, utilityProcess, type MessagePortMain, type UtilityProcess } from 'electron';
import { RpcClient, type Calls, type RpcReply } from '../../protocol/rpc';
import { log } from '../diagnostics/log';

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

function logStderr(role: string, child: UtilityProcess): void {
  const stderr = child.stderr!.setEncoding('utf8');
  const onText = (text: string) => {
    log(`The ${role} says: ${text}`);
    console.error(text.trimEnd());
  };
  stderr.on('data', onText);
  // Electron drops the listeners at the exit, when a crash's last words may still be in the pipe.
  child.once('exit', () => process.nextTick(() => stderr.off('data', onText).on('data', onText)));
}

/** Starts a utility process that answers the calls in `T`. `role` names it in messages and in process lists. */
export function startChild<T extends Calls>(role: string, script: string, args: string[] = []): Child<T> {
  const child = utilityProcess.fork(script, args, {
    serviceName: `Tessera ${role}`,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  logStderr(role, child);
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
        const cause = `The ${role}'s process ended unexpectedly (code ${code}).`;
        if (!ending.signal.aborted) log(cause);
        end(new Error(cause));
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
