import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { ReadChoices } from '../../document/model';
import type { Subject } from '../../document/report';
import type { OpenFile } from '../import-context';
import { ImporterFault, MissingFile, reasonOf } from '../import-error';
import { once } from '../once';
import type { Report } from '../report';
import { quote, shownName } from '../wording';
import { isInside, type SourceFiles } from './source-files';
import { foldName } from './stamps';

/** A scheme other than file, or a host with no scheme. One letter before the colon is a Windows drive. */
const ADDRESS = /^((?!file:)[a-z][a-z0-9+.-]+:\/|\/\/)/i;
/** Where downloads and projects keep their images, beside the model or beside its folder. */
const TEXTURE_FOLDER = /^(textures?|tex|maps?|img|images?|sourceimages|materials?)$/i;
const IMAGE_EXTENSION = /\.(png|jpe?g|webp|avif|tga|bmp|tiff?|exr|ktx2|dds|psd|tx)$/i;
const LONGEST_PATH = 4096;
const MOST_STEPS = 16;

/** As a URI means it, and then with its percent signs as written. */
function spellingsOf(reference: string): string[] {
  const unquoted = reference.trim().replace(/^"(.*)"$/, '$1');
  const paths = [unescape(unquoted), unquoted].map((path) => path.replaceAll('\\', '/').replace(/^file:(\/\/)?/i, ''));
  return [...new Set(paths)].filter((path) => path !== '' && path.length <= LONGEST_PATH);
}

/** "a/b/c.png", "b/c.png", "c.png". */
function tailsOf(path: string): string[] {
  const steps = path.split('/').filter((step) => !['', '.', '..'].includes(step));
  return steps.map((_, first) => steps.slice(first).join('/')).slice(-MOST_STEPS);
}

/** Equal for an image and its copy in another format. */
const stemOf = (path: string): string => foldName(basename(path)).replace(IMAGE_EXTENSION, '.*');

/** Finds the files that a model refers to. Nothing is fetched from a network, and no path leads out of an archive. */
export class SideFiles {
  /** The paths on disk that were opened. */
  readonly opened = new Set<string>();
  /** By stem, the files that are searched when a path leads nowhere. */
  private readonly searched = once(() => {
    const index = new Map<string, string[]>();
    for (const path of new Set(this.searchedFiles())) {
      const namesakes = index.get(stemOf(path)) ?? [];
      index.set(stemOf(path), namesakes);
      namesakes.push(path);
    }
    return index;
  });

  /** `opened` is the file, archive or folder that the user gave, and `model` the file in it that is read. */
  constructor(
    private readonly files: SourceFiles,
    private readonly paths: { opened: string; model: string },
    private readonly choices: ReadChoices,
    private readonly report: Report,
  ) {}

  /** `from` is the file that gives the reference. Throws an Error that gives the cause as a phrase. */
  async open(reference: string, from: string, type: Subject['type'] = 'file'): Promise<OpenFile> {
    const [written] = spellingsOf(reference);
    const path = this.locate(reference, from);
    if (path === null && ADDRESS.test(written)) {
      throw new MissingFile(reference, 'it is an address, and only local files are read');
    }
    if (path === null) throw new MissingFile(reference, 'the file is missing');
    if (!written || path !== resolve(dirname(from), written)) {
      const isOtherFormat = foldName(parse(path).ext) !== foldName(parse(written ?? '').ext);
      const text = `read from ${quote(relative(dirname(this.paths.model), path))}`;
      this.report.add(isOtherFormat ? 'repaired' : 'assumed', { type, name: reference }, text);
    }
    if (!this.files.archiveOf(path)) this.opened.add(path);
    return this.files.open(path);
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

  private locate(reference: string, from: string): string | null {
    const { located = {} } = this.choices;
    const chosen = Object.hasOwn(located, shownName(reference)) && this.files.find(located[shownName(reference)]);
    if (chosen) return chosen;
    const spellings = spellingsOf(reference);
    const folder = dirname(from);
    const archive = this.files.archiveOf(from);
    const candidates = [
      ...spellings.filter((path) => !ADDRESS.test(path)).map((path) => resolve(folder, path)),
      ...spellings.flatMap(tailsOf).map((tail) => join(folder, tail)),
    ].filter((path) => !archive || isInside(path, archive));
    for (const candidate of new Set(candidates)) {
      const found = this.files.find(candidate);
      if (found !== null) return found;
    }
    return this.search(spellings);
  }

  /** Of several files of the name, that whose folders agree the furthest. Failing those, the image in another format. */
  private search(spellings: string[]): string | null {
    const namesakes = spellings.flatMap((path) => this.searched().get(stemOf(path)) ?? []);
    for (const tail of spellings.flatMap(tailsOf)) {
      const match = namesakes.find((path) => foldName(path).endsWith(foldName(join('/', tail))));
      if (match) return match;
    }
    return namesakes[0] ?? null;
  }

  /** Not every folder near the model: among downloads, another model's "diffuse.png" would be found. */
  private searchedFiles(): string[] {
    const { opened, model } = this.paths;
    const home = dirname(model);
    const archive = this.files.archiveOf(model);
    const entriesOf = (folder: string) =>
      [...this.files.list(folder)].map(([name, isFolder]) => ({ name, isFolder, path: join(folder, name) }));
    const beside = archive ? [] : entriesOf(home);
    const isModelsOwn = (name: string): boolean => /textur/i.test(name) || parse(name).name === parse(model).name;
    const textureFolders = [
      ...beside.filter(({ name }) => TEXTURE_FOLDER.test(name) || isModelsOwn(name)),
      ...(archive ? [] : entriesOf(dirname(home))).filter(({ name }) => TEXTURE_FOLDER.test(name)),
    ].filter(({ isFolder }) => isFolder);
    const chosen = (this.choices.searchPaths ?? []).map((path) => resolve(path));
    const tops = [...(opened === model ? [] : [home]), ...textureFolders.map(({ path }) => path), archive ?? opened];
    return [
      ...chosen.flatMap((path) => [...(this.files.find(path) ? [path] : []), ...this.files.filesBelow(path)]),
      ...beside.filter(({ isFolder }) => !isFolder).map(({ path }) => path),
      ...tops.flatMap((top) => this.files.filesBelow(top)),
    ];
  }
}
