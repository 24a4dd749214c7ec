import { statSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { MODEL_EXTENSIONS, exportAdvice, fileExtension } from '../../document/file-kinds';
import { quote } from '../wording';
import type { SourceFiles } from './source-files';

/** Stores hand out archives within an archive, such as source/model.zip beside textures/. */
const MOST_INNER_ARCHIVES = 8;

export interface ChosenModel {
  path: string;
  /** Of an archive or a folder, by their paths inside it, the chosen one first. Empty for a plain file. */
  members: string[];
}

const isArchive = (path: string): boolean => fileExtension(path) === 'zip';
const rankOf = (path: string): number => MODEL_EXTENSIONS.findIndex((known) => known === fileExtension(path));
const depthOf = (name: string): number => name.split('/').length;

async function contentsOf(top: string, files: SourceFiles): Promise<string[]> {
  const found = files.filesBelow(top);
  if (found.some((path) => rankOf(path) >= 0)) return found;
  const inner: string[][] = [];
  for (const path of found.filter(isArchive).slice(0, MOST_INNER_ARCHIVES)) {
    inner.push(await files.mount(await files.open(path)));
  }
  return [found, ...inner].flat();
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
    return { path: opened, members: [] };
  }
  if (!isFolder) await files.mount(await files.open(opened));
  const contents = (await contentsOf(opened, files)).map((path) => ({
    path,
    name: relative(opened, path).replaceAll(sep, '/'),
  }));
  const models = contents
    .filter(({ path }) => rankOf(path) >= 0)
    .sort((a, b) => depthOf(a.name) - depthOf(b.name) || rankOf(a.name) - rankOf(b.name) || (a.name < b.name ? -1 : 1));
  if (models.length === 0) {
    const foreign = contents.find(({ path }) => exportAdvice(path));
    const hint = foreign ? `. As for ${quote(foreign.name)}, ${exportAdvice(foreign.path)}` : '';
    throw new Error(`it is ${isFolder ? 'a folder' : 'an archive'} that holds no model that Tessera reads${hint}`);
  }
  const chosen = member === undefined ? models[0] : models.find(({ name }) => name === member);
  if (!chosen) throw new Error(`it holds no model ${quote(member ?? '')}; the first is ${quote(models[0].name)}`);
  return {
    path: chosen.path,
    members: [chosen, ...models.filter((model) => model !== chosen)].map(({ name }) => name),
  };
}
