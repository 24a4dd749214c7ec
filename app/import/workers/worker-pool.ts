import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { ImporterFault, reasonOf } from '../import-error';
import type { TaskReply, TaskRequest } from './messages';
import { runTask, type TaskInput, type TaskName, type TaskResult } from './tasks';

/** Each thread may hold a decoded image of a gigabyte, and past this many the disk sets the pace. */
const MOST_THREADS = 8;

/** Runs tasks on threads that start when they are first needed. Without a script, tasks run on the calling thread. */
export class WorkerPool {
  readonly size = Math.min(availableParallelism(), MOST_THREADS);
  private readonly workers = new Set<Worker>();
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  private running = 0;
  private isClosed = false;

  /** `script` is the path of worker.ts as built. */
  constructor(private readonly script?: string) {}

  async run<N extends TaskName>(name: N, input: TaskInput<N>): Promise<TaskResult<N>> {
    if (this.running < this.size) this.running++;
    else await new Promise<void>((start) => this.waiting.push(start));
    try {
      if (this.isClosed) throw new ImporterFault('the import has ended');
      if (this.script === undefined) return await runTask(name, input);
      return (await this.runOnThread(this.script, { name, input })) as TaskResult<N>;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  /** Yields each input's result in turn, and works only a little ahead, so that results do not pile up. */
  async *inOrder<N extends TaskName>(name: N, inputs: Iterable<TaskInput<N>>): AsyncGenerator<TaskResult<N>> {
    const pending: Promise<TaskResult<N>>[] = [];
    for (const input of inputs) {
      const result = this.run(name, input);
      result.catch(() => undefined); // It is thrown in its turn, unless an earlier one is.
      pending.push(result);
      if (pending.length >= 2 * this.size) yield await pending.splice(0, 1)[0];
    }
    while (pending.length > 0) yield await pending.splice(0, 1)[0];
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.workers].map((worker) => worker.terminate()));
  }

  private async runOnThread(script: string, request: TaskRequest): Promise<unknown> {
    const worker = this.idle.pop() ?? new Worker(script);
    this.workers.add(worker);
    worker.postMessage(request);
    const [reply] = (await once(worker, 'message').catch((cause: unknown) => {
      throw new ImporterFault(`a worker thread failed (${reasonOf(cause)})`, { cause });
    })) as [TaskReply];
    this.idle.push(worker);
    if ('result' in reply) return reply.result;
    throw reply.isFault ? new ImporterFault(reply.reason) : new Error(reply.reason);
  }
}
