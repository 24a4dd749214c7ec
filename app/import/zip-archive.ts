import { posix } from 'node:path';
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { fileExtension, fileKind } from '../document/file-kinds';
import { reasonOf } from './import-error';
import { LIMITS, checkLimit } from './limits';
import { checkNotPlaceholder, foldName, type FileTree } from './source-files';
import { counted, quote } from './warnings';

/** The resource forks that macOS adds beside each file. */
const MAC_METADATA = /(^|\/)(__MACOSX\/|\._)/;

const lookupKey = (path: string): string => foldName(posix.normalize(path.replaceAll('\\', '/')));
const depth = (path: string): number => path.split('/').length;

/** A zip file, read in memory entry by entry: nothing is unpacked to disk, and no path leads out of it. */
export class ZipArchive implements FileTree {
  private readonly entries = new Map<string, UnzipFileInfo>();

  constructor(private readonly bytes: Uint8Array) {
    this.unzip((entry) => {
      if (!MAC_METADATA.test(entry.name)) this.entries.set(lookupKey(entry.name), entry);
      return false;
    });
  }

  /** The model nearest the top. */
  chooseModel(warn: (text: string) => void): string {
    const [first, ...others] = [...this.entries.values()]
      .map(({ name }) => name.replaceAll('\\', '/'))
      .filter((name) => fileKind(name) === 'scene' && fileExtension(name) !== 'zip')
      .sort((a, b) => depth(a) - depth(b) || a.localeCompare(b, 'en'));
    if (first === undefined) throw new Error('the archive holds no .gltf or .glb file');
    if (others.length > 0) warn(`Opened ${quote(first)}; the archive holds ${counted(others.length, 'other model')}.`);
    return first;
  }

  find(path: string): Promise<string | null> {
    return Promise.resolve(this.entries.has(lookupKey(path)) ? path : null);
  }

  read(path: string): Promise<Uint8Array> {
    return Promise.resolve(path).then((found) => this.extract(found));
  }

  private extract(path: string): Uint8Array {
    const entry = this.entries.get(lookupKey(path));
    if (!entry) throw new Error('the archive does not hold it');
    checkLimit(entry.originalSize, LIMITS.fileBytes, 'bytes when unpacked');
    const bytes = this.unzip(({ name }) => name === entry.name)[entry.name];
    checkNotPlaceholder(bytes);
    return bytes;
  }

  private unzip(filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
    try {
      return unzipSync(this.bytes, { filter });
    } catch (cause) {
      throw new Error(`the zip archive is cut short, damaged or encrypted (${reasonOf(cause)})`, { cause });
    }
  }
}
