import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileKind } from '../document/file-kinds';

export interface FileChoice {
  model?: string;
  environment?: string;
}

/**
 * Picks a model and a light from files that were given together. Other kinds are passed over in silence, since a
 * .gltf often comes with its buffers and textures. `skipped` lists the further models and lights.
 */
export function chooseFiles(paths: string[]): { files: FileChoice; skipped: string[] } {
  const [model, ...models] = paths.filter((path) => fileKind(path) === 'scene');
  const [environment, ...environments] = paths.filter((path) => fileKind(path) === 'environment');
  return { files: { model, environment }, skipped: [...models, ...environments] };
}

/**
 * The models directly inside those of `paths` that are folders, by name. Lights are left, since an .exr beside a
 * model is more likely its texture; so are hidden files, such as the resource forks of macOS.
 */
export async function modelsInFolders(paths: string[]): Promise<string[]> {
  const listings = paths.map(async (folder) => {
    const names = await readdir(folder).catch((): string[] => []);
    return names
      .filter((name) => !name.startsWith('.') && fileKind(name) === 'scene')
      .sort()
      .map((name) => join(folder, name));
  });
  return (await Promise.all(listings)).flat();
}

/** The files on a command line. Where Electron is given the app as an argument, that comes first. */
export function filesInArguments({ argv, defaultApp }: { argv: string[]; defaultApp?: boolean }): string[] {
  const operands = argv.slice(1).filter((argument) => !argument.startsWith('-'));
  return operands.slice(defaultApp ? 1 : 0).map((path) => resolve(path));
}
