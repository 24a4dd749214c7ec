import { dirname, join, parse, relative, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { ReadChoices } from '../../document/model';
import type { Subject } from '../../document/report';
import type { OpenFile } from '../import-context';
import { ImporterFault, MissingFile, reasonOf } from '../import-error';
import { once } from '../once';
import type { Report } from '../report';
import { quote, shownName } from '../wording';
import { NameSearch, isPhotoshopFile, tailsOf, type Found, type ModelPaths } from './name-search';
import { checkNotWebPage, isInside, type SourceFiles } from './source-files';
import { foldName } from './stamps';

/** A scheme other than file, or a host with no scheme. One letter before the colon is a Windows drive. */
const ADDRESS = /^((?!file:)[a-z][a-z0-9+.-]+:\/|\/\/)/i;
const LONGEST_PATH = 4096;

/** As a URI means it, and then with its percent signs as written. */
function spellingsOf(reference: string): string[] {
  const unquoted = reference.trim().replace(/^"(.*)"$/, '$1');
  const paths = [unescape(unquoted), unquoted].map((path) => path.replaceAll('\\', '/').replace(/^file:(\/\/)?/i, ''));
  return [...new Set(paths)].filter((path) => path !== '' && path.length <= LONGEST_PATH);
}

/** Finds the files that a model refers to. Nothing is fetched from a network, and no path leads out of an archive. */
export class SideFiles {
  /** The paths on disk that were opened. */
  readonly opened = new Set<string>();
  private readonly search = once(() => new NameSearch(this.files, this.paths, this.choices.searchPaths ?? []));

  constructor(
    private readonly files: SourceFiles,
    private readonly paths: ModelPaths,
    private readonly choices: ReadChoices,
    private readonly report: Report,
  ) {}

  /** `from` is the file that gives the reference. Throws an Error that gives the cause as a phrase. */
  async open(reference: string, from: string, type: Subject['type'] = 'file'): Promise<OpenFile> {
    const [written] = spellingsOf(reference);
    const found = this.locate(reference, from);
    if (!found && ADDRESS.test(written)) {
      throw new MissingFile(reference, 'it is an address, and only local files are read');
    }
    if (!found) throw new MissingFile(reference, 'the file is missing');
    const { path, isDoubtful } = found;
    if (!written || path !== resolve(dirname(from), written)) {
      const isOtherFormat = foldName(parse(path).ext) !== foldName(parse(written ?? '').ext);
      const text = `read from ${quote(relative(dirname(this.paths.model), path))}`;
      this.report.add(isOtherFormat || isDoubtful ? 'repaired' : 'assumed', { type, name: reference }, text);
    }
    if (!this.files.archiveOf(path)) this.opened.add(path);
    const file = await this.files.open(path);
    checkNotWebPage(file.range);
    return file;
  }

  async openOrReport(reference: string, from: string, type: Subject['type'] = 'file'): Promise<OpenFile | null> {
    try {
      return await this.open(reference, from, type);
    } catch (error) {
      if (error instanceof ImporterFault) throw error;
      const kind = error instanceof MissingFile ? 'missing' : 'ignored';
      this.report.add(kind, { type, name: reference }, `left out, since ${reasonOf(error)}`);
      return null;
    }
  }

  exists(reference: string, from: string): boolean {
    return this.locate(reference, from) !== null;
  }

  /** Mounts a zip file as a folder, and gives its members' full paths in its own order. */
  openArchive(file: OpenFile): Promise<string[]> {
    return this.files.mount(file);
  }

  private locate(reference: string, from: string): Found | null {
    const { located = {} } = this.choices;
    const chosen = Object.hasOwn(located, shownName(reference)) && this.files.find(located[shownName(reference)]);
    if (chosen) return { path: chosen, isDoubtful: false };
    const spellings = spellingsOf(reference);
    const folder = dirname(from);
    const archive = this.files.archiveOf(from);
    const candidates = [
      ...spellings.filter((path) => !ADDRESS.test(path)).map((path) => resolve(folder, path)),
      ...[folder, dirname(this.paths.model)].flatMap((base) =>
        spellings.flatMap(tailsOf).map((tail) => join(base, tail)),
      ),
    ].filter((path) => !archive || isInside(path, archive));
    for (const candidate of new Set(candidates)) {
      const path = this.files.find(candidate);
      if (path === null) continue;
      const exported = isPhotoshopFile(path) ? this.search().find(spellings) : null;
      return exported && !isPhotoshopFile(exported.path) ? exported : { path, isDoubtful: false };
    }
    return this.search().find(spellings);
  }
}
