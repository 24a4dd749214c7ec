// One Tessera runs for each user-data folder. A later start hands it its files, and ends.
import { app } from 'electron';
import { spawnSync } from 'node:child_process';
import { on } from 'node:events';
import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../../disk/is-running';
import { filesInArguments, type CommandLine } from './arguments';
import { takeFileList, writeFileList } from './file-list';

/** Chromium reads 32 KiB of a later start's message. If that cuts it short, the later start kills the first as hung. */
const MOST_ARGUMENT_BYTES = 24_000;

/** What a later start sends beside its command line. */
type Extras = Pick<CommandLine, 'defaultApp'>;
type SecondInstance = [event: unknown, argv: string[], cwd: string, extras: Extras | null];

/** The files of this start, and those of each later one, which are kept until they are asked for. */
export interface Starts {
  first: string[];
  later: AsyncIterable<string[]>;
}

const filesOf = (line: CommandLine): string[] => takeFileList(line.argv) ?? filesInArguments(line);

async function* filesOfEach(starts: AsyncIterable<unknown>): AsyncGenerator<string[]> {
  for await (const start of starts) {
    const [, argv, cwd, extras] = start as SecondInstance;
    yield filesOf({ argv, cwd, defaultApp: extras?.defaultApp });
  }
}

/** Outside Windows, Chromium's lock is a link to "HOST-PID". */
function isLockHeld(): boolean {
  try {
    return isRunning(
      Number(
        readlinkSync(join(app.getPath('userData'), 'SingletonLock'))
          .split('-')
          .at(-1),
      ),
    );
  } catch {
    return false;
  }
}

function startWithFileList(line: CommandLine): void {
  const flags = line.argv.filter((argument) => /^--./.test(argument));
  const args = [...flags, writeFileList(filesInArguments(line)), ...(line.defaultApp ? [app.getAppPath()] : [])];
  spawnSync(process.execPath, args, { stdio: 'inherit' });
}

/** Null if another Tessera has taken the files. This process must then end without writing anything. */
export function claimInstance(): Starts | null {
  const { argv, defaultApp = false } = process;
  const line = { argv, cwd: process.cwd(), defaultApp };
  const isLong = Buffer.byteLength(argv.join(' ')) > MOST_ARGUMENT_BYTES && filesInArguments(line).length > 0;
  if (isLong && isLockHeld()) {
    startWithFileList(line);
    return null;
  }
  const isRefused = !app.requestSingleInstanceLock({ defaultApp } satisfies Extras);
  // Electron also refuses a lock that it cannot make, as on a full or read-only disk.
  if (isRefused && (process.platform === 'win32' || isLockHeld())) return null;
  return { first: filesOf(line), later: filesOfEach(on(app, 'second-instance')) };
}
