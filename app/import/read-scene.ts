import { fileExtension } from '../document/file-kinds';
import type { Scene } from '../document/scene';
import { readGltf } from './gltf/read-gltf';
import type { ImportContext } from './import-context';
import { reasonOf } from './import-error';
import { SceneBuilder, type BuiltScene } from './scene-builder';
import { quote } from './warnings';
import { ZipArchive } from './zip-archive';

/** Hands the file to the reader of its format. */
export async function readScene(
  source: string,
  upAxis: Scene['upAxis'] | undefined,
  context: ImportContext,
): Promise<BuiltScene> {
  const builder = new SceneBuilder(context);
  if (fileExtension(source) === 'zip') {
    const archive = new ZipArchive(await context.files.read(source));
    const model = archive.chooseModel(context.warn);
    await readGltf(model, builder, { ...context, files: archive }).catch((cause: unknown) => {
      throw new Error(`${quote(model)} in the archive: ${reasonOf(cause)}`, { cause });
    });
  } else {
    await readGltf(source, builder, context);
  }
  return builder.finish(source, upAxis ?? 'y');
}
