import { statSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import type { OpenFile } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { once } from '../once';
import { readRange, subRange, type FileRange } from './file-range';
import { MISSING, bareName, diskListing, foldName, stampOf, stampOfListing, type Listing, type Stamps } from './stamps';
import type { ArchiveMember } from './zip-archive';

const LFS_POINTER = Buffer.from('version https://git-lfs.');
/** Bounds the search of a folder that turns out to be a whole home or disk. */
const MOST_SEARCHED = 100_000;

export const isInside = (path: string, folder: string): boolean => path.startsWith(folder + sep);

/** Refuses what stands in for a file that never arrived. */
function checkNotPlaceholder(range: FileRange): void {
  if (range.size === 0) throw new Error('the file is empty');
  if (LFS_POINTER.equals(readRange(subRange(range, 0, LFS_POINTER.length)))) {
    throw new Error('it is a Git LFS pointer and not the real file; run "git lfs pull" to fetch that');
  }
}

/** A failed download often leaves the server's answer under the file's name. */
export function checkNotWebPage(range: FileRange): void {
  if (/^\s*<(!doctype html|html)/i.test(readRange(subRange(range, 0, 256)).toString())) {
    throw new Error('it is a saved web page and not the real file; download it again');
  }
}

function diskRange(file: string): FileRange {
  const stats = statSync(file);
  if (stats.isDirectory()) throw new Error('it is a folder');
  if (!stats.isFile()) throw new Error('it is a device or a pipe, not a file');
  return { file, start: 0, size: stats.size };
}

/**
 * The disk as one import sees it, with archives mounted as folders. It notes each file that the result depends on, and
 * each folder in which it looked for one.
 */
export class SourceFiles {
  private readonly seen = new Map<string, string>();
  private readonly sought = new Set<string>();
  private readonly archives: string[] = [];
  private readonly members = new Map<string, () => Promise<FileRange>>();
  private readonly listings = new Map<string, Listing>();
  private readonly spellings = new Map<string, Map<string, string>>();
  private unpackedBytes = 0;

  /** `scratchFile` names a new file that lasts as long as the import. */
  constructor(private readonly scratchFile: () => string) {}

  /** Throws an Error that gives the cause as a phrase. */
  async open(path: string): Promise<OpenFile> {
    this.note(path);
    const range = (await this.members.get(path)?.()) ?? diskRange(path);
    checkNotPlaceholder(range);
    return { path, range };
  }

  /** The path as it is really spelled, whatever its letter case, or null if there is nothing there. */
  find(path: string): string | null {
    if (this.members.has(path) || (!this.archiveOf(path) && stampOf(path) !== MISSING)) return path;
    const folder = dirname(path) === path ? null : this.find(dirname(path));
    if (folder === null) return null;
    this.sought.add(bareName(path));
    if (this.list(folder).has(basename(path))) return join(folder, basename(path));
    if (!this.spellings.has(folder)) {
      this.spellings.set(folder, new Map([...this.list(folder).keys()].map((name) => [foldName(name), name])));
    }
    const name = this.spellings.get(folder)?.get(foldName(basename(path)));
    return name === undefined ? null : join(folder, name);
  }

  /** Empty for what is not a folder. */
  list(folder: string): Listing {
    const listing = this.listings.get(folder) ?? diskListing(folder);
    this.listings.set(folder, listing);
    return listing;
  }

  /** The files below a folder, the nearest first. Hidden ones, and links to other folders, are passed over. */
  filesBelow(top: string): string[] {
    const files: string[] = [];
    const folders = [top];
    for (const folder of folders) {
      if (files.length + folders.length > MOST_SEARCHED) break;
      this.note(folder);
      for (const [name, isFolder] of this.list(folder)) {
        if (!name.startsWith('.')) (isFolder ? folders : files).push(join(folder, name));
      }
    }
    return files;
  }

  /** Makes a zip file a folder, and gives its members' paths in its own order. */
  async mount({ path: root, range }: OpenFile): Promise<string[]> {
    checkNotWebPage(range);
    const members = await (await import('./zip-archive')).listArchive(range);
    this.archives.push(root);
    this.listings.set(root, new Map());
    this.spellings.delete(root);
    return members.map((member) => this.addMember(root, member));
  }

  /** The outermost archive that holds `path`. */
  archiveOf(path: string): string | undefined {
    return this.archives.find((root) => isInside(path, root));
  }

  stamps(): Stamps {
    const onDisk = [...this.listings].filter(([folder]) => !this.seen.has(folder) && !this.archiveOf(folder));
    return {
      files: Object.fromEntries(this.seen),
      folders: Object.fromEntries(onDisk.map(([folder, listing]) => [folder, stampOfListing(listing, this.sought)])),
      sought: [...this.sought],
    };
  }

  private addMember(root: string, member: ArchiveMember): string {
    const steps = posix.resolve('/', member.name).split('/').slice(1);
    let path = root;
    steps.forEach((step, index) => {
      const listing = this.listings.get(path) ?? new Map<string, boolean>();
      this.listings.set(path, listing.set(step, index < steps.length - 1));
      path = join(path, step);
    });
    const extract = once(async () => {
      checkLimit(this.unpackedBytes + member.unpackedBytes, LIMITS.unpackedBytes, 'bytes when unpacked');
      this.unpackedBytes += member.unpackedBytes;
      return member.extract(this.scratchFile);
    });
    if (path !== root) this.members.set(path, extract);
    return path;
  }

  /** Comes before the reading, so that a change made meanwhile shows as a change next time. */
  private note(path: string): void {
    if (!this.seen.has(path) && !this.archiveOf(path)) this.seen.set(path, stampOf(path));
  }
}
