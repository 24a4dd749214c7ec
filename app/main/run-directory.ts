// A private directory for one run, which holds the browser's storage and so the frame file.
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileFailure } from '../disk/atomic-file';
import { isRunning } from '../disk/is-running';
import { FRAME_FILE_MARK } from '../protocol/frames';

const NAME = /^tessera-run-(\d+)-\w{6}$/;

export function removeRunDirectory(directory: string): void {
  try {
    rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Windows keeps the files that Chromium still holds open. The next run removes them.
  }
}

function makeInFirstOf([parent, ...others]: string[]): string {
  try {
    return mkdtempSync(join(parent, `tessera-run-${process.pid}-`));
  } catch (cause) {
    if (others.length === 0) throw fileFailure('write', parent, cause);
    return makeInFirstOf(others);
  }
}

/**
 * Only the user can enter it. The runtime directory is in memory, so frames never reach a disk there. This also
 * removes what ended runs left: everything after a crash, else the few settings that Chromium writes as it exits.
 */
export function createRunDirectory(parents = [process.env.XDG_RUNTIME_DIR || tmpdir(), tmpdir()]): string {
  const directory = makeInFirstOf(parents);
  const parent = dirname(directory);
  const ownerOf = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.uid;
  for (const name of readdirSync(parent)) {
    const pid = NAME.exec(name)?.[1];
    const path = join(parent, name);
    if (pid && !isRunning(Number(pid)) && ownerOf(path) === ownerOf(directory)) removeRunDirectory(path);
  }
  return directory;
}

/** Finds where Chromium keeps the page's new frame file. Going by content assumes nothing about the layout. */
export function findFrameFile(runDirectory: string): string {
  const file = readdirSync(runDirectory, { recursive: true, encoding: 'utf8' })
    .map((name) => join(runDirectory, name))
    .find((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size === FRAME_FILE_MARK.length && readFileSync(path, 'utf8') === FRAME_FILE_MARK;
    });
  if (!file) throw new Error(`The window's frame file is not in ${runDirectory}.`);
  return file;
}
