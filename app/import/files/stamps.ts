import { createHash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { parse } from 'node:path';

/** The state of all on disk that an import rests on. */
export interface Stamps {
  /** By path, a text that changes whenever the file does. */
  files: Record<string, string>;
  /** By path, a text that changes when a folder gains or loses a subfolder, or a file of a sought name. */
  folders: Record<string, string>;
  /** As `bareName` gives them. */
  sought: string[];
}

/** A folder's entries by name, and whether each is a folder itself. */
export type Listing = Map<string, boolean>;

export const MISSING = 'missing';

/** Equal for names that Windows or macOS takes for the same file. */
export const foldName = (name: string): string => name.normalize('NFC').toLowerCase();

/** Equal for names that differ only in blanks and in letters outside ASCII. */
export const asciiOutline = (name: string): string => foldName(name).replace(/[^!-~]+/g, '?');

/** With no folder or extension, and equal for all names that a search may take for each other. */
export const bareName = (path: string): string => asciiOutline(parse(path).name);

export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return MISSING;
  }
}

/** Empty for what is not a folder. */
export function diskListing(folder: string): Listing {
  try {
    return new Map(readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry.isDirectory()]));
  } catch {
    return new Map();
  }
}

/** Other files do not count, or each new download and each saved render would void the import of a model beside it. */
export function stampOfListing(listing: Listing, sought: Set<string>): string {
  const names = [...listing].filter(([name, isFolder]) => isFolder || sought.has(bareName(name)));
  return createHash('sha256').update(JSON.stringify(names.sort())).digest('base64');
}

export function areCurrent({ files, folders, sought }: Stamps): boolean {
  const names = new Set(sought);
  return (
    Object.entries(files).every(([path, stamp]) => stampOf(path) === stamp) &&
    Object.entries(folders).every(([path, stamp]) => stampOfListing(diskListing(path), names) === stamp)
  );
}
