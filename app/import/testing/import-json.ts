import { importScene, type SceneImportOptions } from '..';
import type { Scene } from '../../document/scene';
import { scratchFolder } from './tiny-files';
import { TinyGltf } from './tiny-gltf';

/** Imports the GLB that `describe` gives the JSON of. */
export function importJson(
  describe: (gltf: TinyGltf) => Record<string, unknown>,
  options: SceneImportOptions = {},
): Promise<Scene> {
  const { write, cacheDirectory } = scratchFolder();
  const gltf = new TinyGltf();
  return importScene(write('model.glb', gltf.glb(describe(gltf))), { cacheDirectory, ...options });
}
