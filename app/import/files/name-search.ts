import { basename, dirname, join, parse, resolve } from 'node:path';
import { fileExtension, isMeshFile } from '../../document/file-kinds';
import { isInside, type SourceFiles } from './source-files';
import { asciiOutline, foldName } from './stamps';

/** Where downloads and projects keep their images, beside the model or beside its folder. */
const TEXTURE_FOLDER = /^(textures?|tex|maps?|img|images?|sourceimages|materials?)$/i;
const IMAGE_EXTENSION = /\.(png|jpe?g|webp|avif|gif|tga|bmp|tiff?|exr|ktx2|dds|psd|tx)$/i;
/** What reading as UTF-8 leaves of a name in a Windows code page, or of a no-break space. */
const GARBLED = /\uFFFD| {2}/;
const MOST_STEPS = 16;

/** `opened` is the file, archive or folder that the user gave, and `model` the file in it that is read. */
export interface ModelPaths {
  opened: string;
  model: string;
}

export interface Found {
  path: string;
  /** It may be another file than the one meant, so the user is warned. */
  isDoubtful: boolean;
}

/** "a/b/c.png", "b/c.png", "c.png". */
export function tailsOf(path: string): string[] {
  const steps = path.split('/').filter((step) => !['', '.', '..'].includes(step));
  return steps.map((_, first) => steps.slice(first).join('/')).slice(-MOST_STEPS);
}

export const isPhotoshopFile = (path: string): boolean => fileExtension(path) === 'psd';

/** Equal for an image and its copy in another format. */
const stemOf = (path: string): string => foldName(basename(path)).replace(IMAGE_EXTENSION, '.*');

/** Of several files of the name, that whose folders agree the furthest. Failing those, the image in another format. */
function bestOf(namesakes: string[], spellings: string[]): string | undefined {
  for (const tail of spellings.flatMap(tailsOf)) {
    const match = namesakes.find((path) => foldName(path).endsWith(foldName(join('/', tail))));
    if (match) return match;
  }
  return namesakes[0];
}

/** Not every folder near the model: among downloads, another model's "diffuse.png" would be found. */
function filesNear({ opened, model }: ModelPaths, files: SourceFiles): string[] {
  const home = dirname(model);
  const archive = files.archiveOf(model);
  const entriesOf = (folder: string) =>
    archive ? [] : [...files.list(folder)].map(([name, isFolder]) => ({ name, isFolder, path: join(folder, name) }));
  const beside = entriesOf(home);
  const isModelsOwn = (name: string): boolean => /textur/i.test(name) || parse(name).name === parse(model).name;
  // A link to a folder is listed as a file.
  const textureFolders = [
    ...beside.filter(({ name, isFolder }) => TEXTURE_FOLDER.test(name) || (isFolder && isModelsOwn(name))),
    ...entriesOf(dirname(home)).filter(({ name }) => TEXTURE_FOLDER.test(name)),
  ].map(({ path }) => path);
  const tops = opened === model ? textureFolders : [home, ...textureFolders, archive ?? opened, opened];
  return [
    ...beside.filter(({ isFolder }) => !isFolder).map(({ path }) => path),
    ...[...new Set(tops)].flatMap((top) => files.filesBelow(top)),
  ];
}

/** Looks for a side file by its name, when its path leads nowhere. */
export class NameSearch {
  /** By the outline of their stems, with those where the user pointed first. */
  private readonly index = new Map<string, string[]>();
  private readonly chosen: Set<string>;
  private readonly foreignFolders = new Map<string, boolean>();

  constructor(
    private readonly files: SourceFiles,
    private readonly paths: ModelPaths,
    searchPaths: string[],
  ) {
    const tops = searchPaths.map((path) => resolve(path));
    this.chosen = new Set(tops.flatMap((path) => [...(files.find(path) ? [path] : []), ...files.filesBelow(path)]));
    for (const path of new Set([...this.chosen, ...filesNear(paths, files)])) {
      const key = asciiOutline(stemOf(path));
      const similar = this.index.get(key) ?? [];
      this.index.set(key, similar);
      similar.push(path);
    }
  }

  /** `spellings` are the ways to read one reference, with forward slashes. */
  find(spellings: string[]): Found | null {
    const stems = spellings.map(stemOf);
    const similar = [...new Set(stems.map(asciiOutline))].flatMap((key) => this.index.get(key) ?? []);
    const named = similar.filter((path) => stems.includes(stemOf(path)));
    const readable = named.filter((path) => !isPhotoshopFile(path));
    const namesakes = readable.length > 0 ? readable : named;
    const isOwn = (path: string): boolean => this.chosen.has(path) || !this.isForeign(dirname(path));
    const own = bestOf(namesakes.filter(isOwn), spellings);
    if (own) return { path: own, isDoubtful: false };
    // A download's formats may share their images, but another model's buffer or materials would be simply wrong.
    const borrowed = bestOf(namesakes, spellings);
    if (borrowed)
      return IMAGE_EXTENSION.test(borrowed) || isMeshFile(borrowed) ? { path: borrowed, isDoubtful: true } : null;
    const likely = stems.some((stem) => GARBLED.test(stem)) ? similar.filter(isOwn) : [];
    return likely.length === 1 ? { path: likely[0], isDoubtful: true } : null;
  }

  /** Whether the folder is, or lies in, one that holds other models and not this one. */
  private isForeign(folder: string): boolean {
    if (folder === dirname(folder) || isInside(this.paths.model, folder)) return false;
    const answer =
      this.foreignFolders.get(folder) ??
      ([...this.files.list(folder).keys()].some(isMeshFile) || this.isForeign(dirname(folder)));
    this.foreignFolders.set(folder, answer);
    return answer;
  }
}
