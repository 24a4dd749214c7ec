import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import type { CachedFile } from '../document/scene';
import { ImporterFault, reasonOf } from './import-error';
import { areCurrent, type Stamps } from './files/stamps';

/** Raise this whenever the same file would import differently: nothing cached before is then used. */
export const IMPORTER_VERSION = 11;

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
/** A partial file or a scratch folder this old was left by an importer that was killed. */
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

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

const statOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });

/** Marks a file as just used, and gives its size: 0 if it is not there. */
function touch(file: string): number {
  const size = statOf(file)?.size ?? 0;
  if (size > 0) fs.utimesSync(file, new Date(), new Date());
  return size;
}

function writePieces(file: string, pieces: Piece[]): void {
  const descriptor = fs.openSync(file, 'w');
  try {
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}

function readRecord<T>(file: string): ImportRecord<T> | null {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as ImportRecord<T>;
  } catch {
    return null;
  }
}

/**
 * One import's use of the cache folder. Any number of processes may share the folder, and be killed at any time.
 * Its file calls block: an import has its process to itself, and a scene of many small meshes stores far faster so.
 */
export class SceneCache {
  readonly directory: string;
  /** The paths that this import has stored or recalled. */
  private readonly used = new Set<string>();
  private hasGrown = false;
  private scratch: { folder: string; files: number } | null = null;

  constructor(private readonly options: CacheOptions) {
    this.directory = resolve(options.cacheDirectory ?? defaultDirectory());
    this.writing(() => fs.mkdirSync(this.directory, { recursive: true }));
  }

  /** The file with this id. `produce` runs only if the cache lacks it. */
  async store(kind: 'mesh' | 'texture', id: string, produce: () => Piece[] | Promise<Piece[]>): Promise<CachedFile> {
    const file = this.pathOf(kind, id);
    if (touch(file) === 0) this.write(file, await produce());
    return { id, file };
  }

  /** Adds to the end of a scratch file. */
  append(scratchFile: string, bytes: Uint8Array): void {
    this.writing(() => fs.appendFileSync(scratchFile, bytes));
  }

  /** Makes a scratch file the mesh file with this id, once `header` is written over its start. */
  adopt(scratchFile: string, id: string, header: Uint8Array): CachedFile {
    const file = this.pathOf('mesh', id);
    this.writing(() => {
      fs.writeFileSync(scratchFile, header, { flag: 'r+' });
      fs.renameSync(scratchFile, file);
    });
    return { id, file };
  }

  /** What `remember` was given for this key, if its sources are unchanged and its cache files whole. */
  recall<T>(key: string): T | null {
    const file = this.recordPath(key);
    const record = readRecord<T>(file);
    if (!record) return null;
    touch(file);
    const damaged = Object.entries(record.files).filter(([path, size]) => touch(path) !== size);
    for (const [path] of damaged) fs.rmSync(path, { force: true });
    if (damaged.length > 0 || !areCurrent(record.sources)) return null;
    this.markUsed(file, record);
    return record.result;
  }

  /** Records a finished import, with the cache files that its result points at. */
  remember<T>(key: string, sources: Stamps, result: T, files: Pick<CachedFile, 'file'>[]): void {
    const file = this.recordPath(key);
    const sizes = files.map((cached): [string, number] => [cached.file, statOf(cached.file)?.size ?? 0]);
    const record: ImportRecord<T> = { sources, files: Object.fromEntries(sizes), result };
    this.write(file, [JSON.stringify(record)]);
    this.markUsed(file, record);
    this.hasGrown = true;
  }

  /** Names a new file, in a folder of this import's own that `close` removes. */
  scratchFile(): string {
    this.scratch ??= { folder: join(this.directory, `${randomUUID()}.partial`), files: 0 };
    const { folder } = this.scratch;
    this.writing(() => fs.mkdirSync(folder, { recursive: true }));
    return join(folder, String(this.scratch.files++));
  }

  /** Ends the import, and brings the folder back under its limit. */
  close(): void {
    if (this.scratch) fs.rmSync(this.scratch.folder, { recursive: true, force: true });
    if (this.hasGrown) this.evict([...this.used, ...(this.options.keep ?? [])]);
  }

  private markUsed(file: string, record: ImportRecord<unknown>): void {
    for (const path of [file, ...Object.keys(record.files)]) this.used.add(path);
  }

  private pathOf(kind: Kind, id: string): string {
    return join(this.directory, `${id}.${kind}`);
  }

  /** A record holds absolute paths, so it is void once the folder has moved. */
  private recordPath(key: string): string {
    return this.pathOf('import', contentId([this.directory, key]));
  }

  private writing(action: () => void): void {
    try {
      action();
    } catch (cause) {
      throw unwritable(this.directory, cause);
    }
  }

  private write(file: string, pieces: Piece[]): void {
    const partial = join(this.directory, `${randomUUID()}.partial`);
    try {
      writePieces(partial, pieces);
      fs.renameSync(partial, file);
    } catch (cause) {
      fs.rmSync(partial, { force: true });
      throw unwritable(this.directory, cause);
    }
  }

  /** Deletes the least recently used files first. */
  private evict(keep: string[]): void {
    const kept = new Set(keep.map((file) => basename(file)));
    const entries = fs
      .readdirSync(this.directory)
      .filter((name) => OWN_FILE.test(name))
      .map((name) => {
        const { size = 0, mtimeMs = 0 } = statOf(join(this.directory, name)) ?? {};
        return { name, size, mtimeMs };
      });
    const limit = this.options.cacheLimitBytes ?? DEFAULT_LIMIT_BYTES;
    let total = entries.reduce((sum, { size }) => sum + size, 0);
    for (const { name, size, mtimeMs } of entries.sort((a, b) => a.mtimeMs - b.mtimeMs)) {
      const due = name.endsWith('.partial') ? Date.now() - mtimeMs > ABANDONED_AFTER_MS : total > limit;
      if (!due || kept.has(name)) continue;
      fs.rmSync(join(this.directory, name), { recursive: true, force: true });
      total -= size;
    }
  }
}
