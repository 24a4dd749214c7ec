import { execFileSync } from 'node:child_process';

const limitFileSize = (bytes: number | 'unlimited') =>
  execFileSync('prlimit', ['--pid', String(process.pid), `--fsize=${bytes}:`]);

/**
 * While `work` runs, the system stops each write of this process and its children at `roomBytes` of a file. That fails
 * part of the way, as a full disk does, but needs no mount and so no root.
 */
export async function onFullDisk<T>(work: () => T | Promise<T>, roomBytes = 8): Promise<T> {
  limitFileSize(roomBytes);
  try {
    return await work();
  } finally {
    limitFileSize('unlimited');
  }
}
