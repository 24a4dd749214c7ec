import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { MODEL_EXTENSIONS, exportAdvice, fileExtension, isMeshFile, isTableFile } from '../../document/file-kinds';
import { ImporterFault, reasonOf } from '../import-error';
import { quote } from '../wording';
import type { SourceFiles } from './source-files';

/** Stores hand out archives within an archive, such as source/model.zip beside textures/. */
const MOST_INNER_ARCHIVES = 8;
const MOST_TABLES_TRIED = 100;

export interface ChosenModel {
  path: string;
  /** Of an archive or a folder, by their paths inside it, the chosen one first. Empty for a plain file. */
  members: string[];
  /** The archives inside that could not be looked into. */
  unread: { name: string; reason: string }[];
}

const isArchive = (path: string): boolean => fileExtension(path) === 'zip';
const rankOf = (path: string): number => MODEL_EXTENSIONS.findIndex((known) => known === fileExtension(path));
const depthOf = (name: string): number => name.split('/').length;

async function contentsOf(
  top: string,
  files: SourceFiles,
): Promise<{ paths: string[]; unread: ChosenModel['unread'] }> {
  const found = files.filesBelow(top);
  const archives = found.some(isMeshFile) ? [] : found.filter(isArchive);
  const inner: string[][] = [];
  const unread: ChosenModel['unread'] = [];
  for (const path of archives.slice(0, MOST_INNER_ARCHIVES)) {
    try {
      inner.push(await files.mount(await files.open(path)));
    } catch (error) {
      if (error instanceof ImporterFault) throw error;
      unread.push({ name: relative(top, path), reason: reasonOf(error) });
    }
  }
  return { paths: [found, ...inner].flat(), unread };
}

async function listsPoints(path: string, files: SourceFiles): Promise<boolean> {
  const [{ textOf }, { sampleTable }] = await Promise.all([import('../text/text-file'), import('../xyz/table-sample')]);
  try {
    return sampleTable(textOf((await files.open(path)).range)) !== null;
  } catch (error) {
    if (error instanceof ImporterFault) throw error;
    return false;
  }
}

/** Meshes come before the clouds that they were made from. A table counts only if there is neither, and it lists points. */
async function modelsAmong<File extends { path: string; name: string }>(contents: File[], files: SourceFiles) {
  const known = contents
    .filter(({ path }) => rankOf(path) >= 0)
    .sort((a, b) => depthOf(a.name) - depthOf(b.name) || rankOf(a.name) - rankOf(b.name) || (a.name < b.name ? -1 : 1));
  const meshes = known.filter(({ path }) => isMeshFile(path));
  const models = [...meshes, ...known.filter(({ path }) => !isMeshFile(path) && !isTableFile(path))];
  if (models.length > 0) return models;
  for (const table of known.slice(0, MOST_TABLES_TRIED)) if (await listsPoints(table.path, files)) models.push(table);
  return models;
}

/** The model file that `opened` stands for: itself or, of an archive or a folder, `member` or that nearest the top. */
export async function chooseModel(
  opened: string,
  member: string | undefined,
  files: SourceFiles,
): Promise<ChosenModel> {
  const isFolder = statSync(opened).isDirectory();
  if (!isFolder && !isArchive(opened)) {
    if (member !== undefined) throw new Error(`it is no archive or folder, so it has no member ${quote(member)}`);
    return { path: opened, members: [], unread: [] };
  }
  if (!isFolder) await files.mount(await files.open(opened));
  const { paths, unread } = await contentsOf(opened, files);
  const contents = paths.map((path) => ({
    path,
    name: relative(opened, path).replaceAll(sep, '/'),
  }));
  const models = await modelsAmong(contents, files);
  if (models.length === 0) {
    if (unread.length > 0) throw new Error(`${quote(unread[0].name)} in it: ${unread[0].reason}`);
    const foreign = contents.find(({ path }) => exportAdvice(path));
    const hint = foreign ? `. As for ${quote(foreign.name)}, ${exportAdvice(foreign.path)}` : '';
    throw new Error(`it is ${isFolder ? 'a folder' : 'an archive'} that holds no model that Tessera reads${hint}`);
  }
  const chosen = member === undefined ? models[0] : models.find(({ name }) => name === member);
  if (!chosen) throw new Error(`it holds no model ${quote(member ?? '')}; the first is ${quote(models[0].name)}`);
  return {
    path: chosen.path,
    members: [chosen, ...models.filter((model) => model !== chosen)].map(({ name }) => name),
    unread,
  };
}
