import { delimiter, resolve } from 'node:path';
import { SetupError } from './commands';

/** The default export of each file in scripts/tasks. It runs in the project's root. */
type Task = (args: string[]) => void | Promise<void>;

export async function runTask(name: string, args: string[]): Promise<void> {
  process.env.PATH = `${resolve('node_modules/.bin')}${delimiter}${process.env.PATH}`;
  const task = (await import(`../tasks/${name}.ts`)) as { default: Task };
  try {
    await task.default(args);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
