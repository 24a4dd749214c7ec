import { readdir, stat } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';
import { exportAdvice, fileExtension, fileKind, isTableFile, SCENE_EXTENSIONS } from '../../document/file-kinds';
import { isTableOfNumbers } from './number-table';

export interface FileChoice {
  /** Model files, archives, and folders that hold a model. */
  models: string[];
  /** What may light the scene, unless a model turns out to use it as a texture. */
  lights: string[];
  /** Files and folders in which a model's textures, buffers and materials may be found. */
  sideFiles: string[];
  /** Models in formats that are not read, but for those that came in one that is read too. */
  foreign: string[];
}

/** A folder with no model among this many entries is taken to hold none. */
const MOST_ENTRIES_SEEN = 20_000;

/** How the names of texture maps end, but for a size, a tile number or a convention after that. */
const TEXTURE_NAME =
  /(^|[^a-z])(albedo|alpha|ao|arm|bump|(base)?colou?r|col|diff(use)?|disp(lacement)?|emissi(on|ve)|gloss(iness)?|height|mask|metal(lic|ness)?|nor(mal)?s?|nrm|occlusion|opacity|orm|rough(ness)?|spec(ular)?)([^a-z]*(map|gl|dx|opengl|directx|\dk))*[^a-z]*$/;

const stemOf = (path: string): string => parse(path).name.normalize('NFC').toLowerCase();
const isHidden = (name: string): boolean => name.startsWith('.') || name === '__MACOSX';

function isNamedAsTexture(path: string): boolean {
  return TEXTURE_NAME.test(
    parse(path)
      .name.replace(/([a-z])([A-Z][a-z])/g, '$1_$2')
      .toLowerCase(),
  );
}

/** Among other files, a .txt or a .csv is more often a licence or a parts list than a cloud. */
const isModelAmongOthers = async (path: string): Promise<boolean> =>
  fileKind(path) === 'scene' && (!isTableFile(path) || (await isTableOfNumbers(path)));

/** Looks at the nearest entries first, and follows no link. */
async function holdsModel(root: string): Promise<boolean> {
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const entry of entries.filter(({ name }) => !isHidden(name))) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (isTableFile(entry.name) && !entry.isFile()) continue;
      else if (await isModelAmongOthers(join(folder, entry.name))) return true;
    }
    if ((seen += entries.length) > MOST_ENTRIES_SEEN) break;
  }
  return false;
}

export const isFolder = (path: string): Promise<boolean> =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

/** Of files with one stem, those in the best format. Namesakes in the same format are different models. */
function onceEach(files: string[]): string[] {
  const rankOf = (path: string) => SCENE_EXTENSIONS.findIndex((extension) => extension === fileExtension(path));
  const best = new Map<string, number>();
  for (const path of files) best.set(stemOf(path), Math.min(rankOf(path), best.get(stemOf(path)) ?? Infinity));
  return files.filter((path) => rankOf(path) === best.get(stemOf(path)));
}

/** Sorts files and folders that were given together by the part that each plays. */
export async function chooseFiles(given: string[]): Promise<FileChoice> {
  // macOS leaves a resource fork named "._x" beside each file x that it copies.
  const paths = [...new Set(given)].filter((path) => given.length === 1 || !basename(path).startsWith('._'));
  const areFolders = await Promise.all(paths.map(isFolder));
  const files = paths.filter((_, index) => !areFolders[index]);
  const modelFiles = new Set<string>();
  for (const path of files) if (await isModelAmongOthers(path)) modelFiles.add(path);
  // With nothing else to open, the importer can say best what a table holds.
  if (modelFiles.size === 0 && paths.every(isTableFile)) for (const path of files) modelFiles.add(path);
  const models = new Set(onceEach([...modelFiles]));
  const sideFiles = files.filter((path) => !modelFiles.has(path) && !exportAdvice(path));
  for (const folder of paths.filter((_, index) => areFolders[index])) {
    if (await holdsModel(folder)) models.add(folder);
    else sideFiles.push(folder);
  }
  const stems = new Set([...models].map(stemOf));
  return {
    models: paths.filter((path) => models.has(path)),
    lights: files.filter((path) => fileKind(path) === 'environment' && (paths.length === 1 || !isNamedAsTexture(path))),
    sideFiles,
    foreign: files.filter((path) => exportAdvice(path) && !stems.has(stemOf(path))),
  };
}
