import { statSync } from 'node:fs';
import { readFile, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { LIMITS, checkLimit } from './limits';

/** By path, a text that changes whenever the file does. */
export type Stamps = Record<string, string>;

/** Where a model's bytes come from: the disk, or an archive. */
export interface FileTree {
  /** Throws an Error that gives the cause as a phrase. */
  read(path: string): Promise<Uint8Array>;
  /** The path as it is really spelled, whatever its letter case, or null if there is no such file. */
  find(path: string): Promise<string | null>;
}

const MISSING = 'missing';
const LFS_POINTER = Buffer.from('version https://git-lfs.');

/** Equal for names that Windows or macOS takes for the same file. */
export const foldName = (name: string): string => name.normalize('NFC').toLowerCase();

export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return MISSING;
  }
}

/** Refuses what stands in for a file that never arrived. */
export function checkNotPlaceholder(bytes: Uint8Array): void {
  if (bytes.length === 0) throw new Error('the file is empty');
  if (LFS_POINTER.equals(bytes.subarray(0, LFS_POINTER.length))) {
    throw new Error('it is a Git LFS pointer and not the real file; run "git lfs pull" to fetch that');
  }
}

/** Reads files from disk, and notes each one that the result depends on, the missing ones too. */
export class SourceFiles implements FileTree {
  private readonly seen = new Map<string, string>();

  async read(path: string): Promise<Uint8Array> {
    this.note(path);
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error('it is a folder');
    if (!stats.isFile()) throw new Error('it is a device or a pipe, not a file');
    checkLimit(stats.size, LIMITS.fileBytes, 'bytes');
    const bytes = await readFile(path);
    checkNotPlaceholder(bytes);
    return bytes;
  }

  async find(path: string): Promise<string | null> {
    if (stampOf(path) !== MISSING) return path;
    const folder = dirname(path) === path ? null : await this.find(dirname(path));
    if (folder === null) return null;
    this.note(folder); // Its stamp changes when the file turns up, under whatever spelling.
    const names = await readdir(folder).catch((): string[] => []);
    const match = names.find((name) => foldName(name) === foldName(basename(path)));
    return match === undefined ? null : join(folder, match);
  }

  stamps(): Stamps {
    return Object.fromEntries(this.seen);
  }

  /** Comes before the reading, so that a change made meanwhile shows as a change next time. */
  private note(path: string): void {
    if (!this.seen.has(path)) this.seen.set(path, stampOf(path));
  }
}
