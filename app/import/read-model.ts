import { basename, relative } from 'node:path';
import { counted } from '../document/counted';
import type { ReadChoices } from '../document/model';
import { chooseModel } from './files/choose-model';
import { SideFiles } from './files/side-files';
import type { SourceFiles } from './files/source-files';
import { formatOf } from './formats';
import type { ImportContext } from './import-context';
import { reasonOf } from './import-error';
import type { ImportedModel } from './imported-model';
import { MaterialLibrary, type Looks } from './material/material-library';
import { Report } from './report';
import { SceneBuilder } from './scene-builder';
import { quote } from './wording';

/** A model whose geometry is in the cache. */
export interface PendingModel {
  untextured: ImportedModel;
  loadTextures: (onProgress: (fraction: number) => void) => Promise<ImportedModel>;
}

/** Hands a file, or the model in an archive or a folder, to the reader of its format. */
export async function readModel(
  opened: string,
  choices: ReadChoices,
  files: SourceFiles,
  tools: Pick<ImportContext, 'cache' | 'workers' | 'progress'>,
  newBuilder = (context: ImportContext, library: MaterialLibrary): SceneBuilder => new SceneBuilder(context, library),
): Promise<PendingModel> {
  const { path, members, unread } = await chooseModel(opened, choices.member, files);
  const format = await formatOf(path, files);
  const report = new Report(basename(path));
  if (members.length > 1 && choices.member === undefined) {
    const text = `opened ${quote(members[0])}, and not ${counted(members.length - 1, 'other model')} in it`;
    report.add('ignored', { type: 'file', name: basename(opened) }, text);
  }
  for (const { name, reason } of unread) report.add('ignored', { type: 'file', name }, `left out, since ${reason}`);
  const sideFiles = new SideFiles(files, { opened, model: path }, choices, report);
  const context: ImportContext = { ...tools, choices, sideFiles, report };
  const library = new MaterialLibrary(context);
  const builder = newBuilder(context, library);
  try {
    const file = await files.open(path);
    const read = await format.loadReader();
    await read(file, builder, context);
  } catch (cause) {
    if (path === opened) throw cause;
    throw new Error(`${quote(relative(opened, path))} in it: ${reasonOf(cause)}`, { cause });
  }
  const geometry = builder.finish();
  const used = new Set([...new Set(geometry.instances.map(({ materials }) => materials))].flat());
  const modelWith = (looks: Looks): ImportedModel => ({
    ...{ path: opened, format: format.name, members, sideFiles: [...sideFiles.opened], report: report.list() },
    ...geometry,
    ...looks,
  });
  return {
    untextured: modelWith(library.withoutTextures(used)),
    loadTextures: async (onProgress) => modelWith(await library.withTextures(used, onProgress)),
  };
}
