import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, readdir, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { CachedFile } from '../document/scene';
import { ImporterFault, reasonOf } from './import-error';
import { stampOf, type Stamps } from './source-files';

/** Raise this whenever the same file would import differently: nothing cached before is then used. */
export const IMPORTER_VERSION = 1;

export interface CacheOptions {
  /** The default is $TESSERA_CACHE_DIR, else tessera/scenes in the user's cache folder. */
  cacheDirectory?: string;
  cacheLimitBytes?: number;
  /** Paths of cache files that are in use, and so are never evicted. */
  keep?: string[];
}

type Kind = 'mesh' | 'texture' | 'import';
type Piece = NodeJS.ArrayBufferView | string;

/** One finished import, with all that it stands on. */
interface ImportRecord<T> {
  sources: Stamps;
  /** The size of each cache file that the result points at, by path. */
  files: Record<string, number>;
  result: T;
}

const DEFAULT_LIMIT_BYTES = 8 * 2 ** 30;
/** Nothing else is ever deleted, whichever folder is named as the cache. */
const OWN_FILE = /^[0-9a-f-]{32,36}\.(mesh|texture|import|partial)$/;
/** A partial file this old was left by an importer that was killed. */
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

function defaultDirectory(): string {
  const { TESSERA_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return TESSERA_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'tessera', 'scenes');
}

function unwritable(directory: string, cause: unknown): ImporterFault {
  return new ImporterFault(`the scene cache in ${directory} cannot be written (${reasonOf(cause)})`, { cause });
}

export function contentId(pieces: Piece[]): string {
  const hash = createHash('sha256').update(`${IMPORTER_VERSION}\n`);
  for (const piece of pieces) hash.update(piece);
  return hash.digest('hex').slice(0, 32);
}

/** Marks a file as just used, and gives its size, or null if it is not there. */
async function touch(file: string): Promise<number | null> {
  try {
    await utimes(file, new Date(), new Date());
    return (await stat(file)).size;
  } catch {
    return null;
  }
}

/** One import's use of the cache folder. Any number of processes may share the folder, and be killed at any time. */
export class SceneCache {
  private readonly used = new Map<string, number>();

  private constructor(
    private readonly directory: string,
    private readonly options: CacheOptions,
  ) {}

  static async open(options: CacheOptions): Promise<SceneCache> {
    const directory = resolve(options.cacheDirectory ?? defaultDirectory());
    await mkdir(directory, { recursive: true }).catch((cause: unknown) => {
      throw unwritable(directory, cause);
    });
    return new SceneCache(directory, options);
  }

  /** The file with this id. `produce` runs only if the cache lacks it. */
  async store(kind: 'mesh' | 'texture', id: string, produce: () => Piece[] | Promise<Piece[]>): Promise<CachedFile> {
    const file = this.pathOf(kind, id);
    if (!(await touch(file))) await this.write(file, await produce());
    this.used.set(file, (await stat(file)).size);
    return { id, file };
  }

  /** What `remember` was given for this key, if its sources are unchanged and its cache files whole. */
  async recall<T>(key: string): Promise<T | null> {
    const file = this.pathOf('import', contentId([this.directory, key]));
    const record = await readFile(file, 'utf8')
      .then((text) => JSON.parse(text) as ImportRecord<T>)
      .catch(() => null);
    if (!record) return null;
    const current = await Promise.all([
      ...Object.entries(record.sources).map(async ([path, stamp]) => (await stampOf(path)) === stamp),
      ...Object.entries(record.files).map(async ([path, size]) => {
        if ((await touch(path)) === size) return true;
        await rm(path, { force: true });
        return false;
      }),
    ]);
    await touch(file);
    return current.every(Boolean) ? record.result : null;
  }

  /** Records a finished import, and then brings the folder back under its limit. */
  async remember<T>(key: string, sources: Stamps, result: T): Promise<void> {
    const file = this.pathOf('import', contentId([this.directory, key]));
    const record: ImportRecord<T> = { sources, files: Object.fromEntries(this.used), result };
    await this.write(file, [JSON.stringify(record)]);
    await this.evict([file, ...this.used.keys(), ...(this.options.keep ?? [])]);
  }

  private pathOf(kind: Kind, id: string): string {
    return join(this.directory, `${id}.${kind}`);
  }

  private async write(file: string, pieces: Piece[]): Promise<void> {
    const partial = join(this.directory, `${randomUUID()}.partial`);
    try {
      await writeFile(partial, pieces);
      await rename(partial, file);
    } catch (cause) {
      await rm(partial, { force: true }).catch(() => undefined);
      throw unwritable(this.directory, cause);
    }
  }

  /** Deletes the least recently used files first. */
  private async evict(keep: string[]): Promise<void> {
    const kept = new Set(keep.map((file) => basename(file)));
    const names = (await readdir(this.directory)).filter((name) => OWN_FILE.test(name));
    const entries = await Promise.all(
      names.map(async (name) => {
        const stats = await stat(join(this.directory, name)).catch(() => ({ size: 0, mtimeMs: 0 }));
        return { name, bytes: stats.size, usedMs: stats.mtimeMs };
      }),
    );
    const limit = this.options.cacheLimitBytes ?? DEFAULT_LIMIT_BYTES;
    let total = entries.reduce((sum, { bytes }) => sum + bytes, 0);
    for (const { name, bytes, usedMs } of entries.sort((a, b) => a.usedMs - b.usedMs)) {
      const due = name.endsWith('.partial') ? Date.now() - usedMs > ABANDONED_AFTER_MS : total > limit;
      if (!due || kept.has(name)) continue;
      await rm(join(this.directory, name), { force: true });
      total -= bytes;
    }
  }
}
