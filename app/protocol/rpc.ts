// Typed calls from main to a child process, with progress, previews and errors, over any message channel.
import type { LoadProgress } from './window-state';

export type Calls = Record<string, (request: never) => unknown>;
export type RequestOf<T extends Calls, C extends keyof T> = Parameters<T[C]>[0];
export type ProgressListener = (progress: LoadProgress) => void;

export interface RpcRequest {
  id: number;
  name: string;
  request: unknown;
}

export type RpcReply = { id: number } & (
  | { type: 'progress'; progress: LoadProgress }
  | { type: 'preview' | 'result'; result: unknown }
  | { type: 'error'; message: string; file?: FileAtFault; isOverBudget?: boolean }
);

export interface FileAtFault {
  path: string;
  /** The side file for want of which it cannot be opened. */
  missingFile?: string;
}

/** An error that still says which file it is about once it has crossed to main. */
export class FileError extends Error {
  constructor(
    message: string,
    readonly file: FileAtFault,
  ) {
    super(message);
  }
}

/** The tracer's refusal of what does not fit in memory. Its `code` crosses to main with it. */
export function isOverBudget(error: unknown): boolean {
  return (error as { code?: unknown } | null)?.code === 'overBudget';
}

interface Listeners<Result> {
  onProgress: ProgressListener;
  /** A rough result, ahead of the real one. */
  onPreview: (result: Result) => void;
}

export type Handlers<T extends Calls, Port = never> = {
  [C in keyof T]: (
    request: RequestOf<T, C>,
    context: Listeners<ReturnType<T[C]>> & { ports: Port[] },
  ) => ReturnType<T[C]> | Promise<ReturnType<T[C]>>;
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The child's side: runs one request and posts its replies. Never rejects. */
export async function answer<T extends Calls, Port>(
  handlers: Handlers<T, Port>,
  { data: { id, name, request }, ports }: { data: RpcRequest; ports: Port[] },
  post: (reply: RpcReply) => void,
): Promise<void> {
  const onProgress = (progress: LoadProgress) => post({ id, type: 'progress', progress });
  const onPreview = (result: unknown) => post({ id, type: 'preview', result });
  try {
    post({ id, type: 'result', result: await handlers[name](request as never, { onProgress, onPreview, ports }) });
  } catch (error) {
    post(errorReply(id, error));
  }
}

export function errorReply(id: number, error: unknown): RpcReply {
  const file = error instanceof FileError ? error.file : undefined;
  return { id, type: 'error', message: messageOf(error), file, isOverBudget: isOverBudget(error) };
}

interface PendingCall extends Partial<Listeners<never>> {
  resolve: (result: never) => void;
  reject: (error: Error) => void;
}

/** Main's side. */
export class RpcClient<T extends Calls, Port = never> {
  private readonly pending = new Map<number, PendingCall>();
  private nextId = 0;
  private closedBy: Error | null = null;

  constructor(private readonly post: (request: RpcRequest, ports: Port[]) => void) {}

  call<C extends keyof T & string>(
    name: C,
    request: RequestOf<T, C>,
    { ports = [], ...listeners }: Partial<Listeners<ReturnType<T[C]>>> & { ports?: Port[] } = {},
  ): Promise<ReturnType<T[C]>> {
    if (this.closedBy) return Promise.reject(this.closedBy);
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      this.pending.set(id, { resolve, reject, ...listeners });
      this.post({ id, name, request }, ports);
    });
  }

  receive(reply: RpcReply): void {
    const call = this.pending.get(reply.id);
    if (reply.type === 'progress') return call?.onProgress?.(reply.progress);
    if (reply.type === 'preview') return call?.onPreview?.(reply.result as never);
    this.pending.delete(reply.id);
    if (reply.type !== 'error') call?.resolve(reply.result as never);
    else if (reply.file) call?.reject(new FileError(reply.message, reply.file));
    else call?.reject(Object.assign(new Error(reply.message), reply.isOverBudget && { code: 'overBudget' }));
  }

  /** Rejects every call that is waiting, and every later one. */
  close(cause: Error): void {
    this.closedBy ??= cause;
    for (const call of this.pending.values()) call.reject(cause);
    this.pending.clear();
  }
}
