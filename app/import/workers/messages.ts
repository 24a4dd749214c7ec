import type { TaskName } from './tasks';

export interface TaskRequest {
  name: TaskName;
  input: unknown;
}

/** An error's class does not cross between threads, so `isFault` says whether it was an ImporterFault. */
export type TaskReply = { result: unknown } | { reason: string; isFault: boolean };
