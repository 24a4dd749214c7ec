import { utilityProcess, type MessagePortMain } from 'electron';
import { RpcClient, type Calls, type RpcReply } from '../protocol/rpc';

export interface Child<T extends Calls> {
  call: RpcClient<T, MessagePortMain>['call'];
  /** Resolves with a sentence that says how the process ended. */
  exited: Promise<string>;
  /** Ends the process, and rejects the calls that wait on it with `cause`. */
  kill(cause: Error): void;
}

/** Starts a utility process that answers the calls in `T`. `role` names it in messages and in process lists. */
export function startChild<T extends Calls>(role: string, script: string, args: string[] = []): Child<T> {
  const child = utilityProcess.fork(script, args, { serviceName: `Tessera ${role}` });
  const client = new RpcClient<T, MessagePortMain>((request, ports) => child.postMessage(request, ports));
  child.on('message', (reply: RpcReply) => client.receive(reply));
  const exited = new Promise<string>((resolve) =>
    child.once('exit', (code) => {
      const cause = `The ${role}'s process ended unexpectedly (code ${code}).`;
      client.close(new Error(cause));
      resolve(cause);
    }),
  );
  return {
    call: client.call.bind(client),
    exited,
    kill(cause) {
      client.close(cause);
      // Until it has spawned there is nothing to signal.
      if (!child.kill()) child.once('spawn', () => child.kill());
    },
  };
}
