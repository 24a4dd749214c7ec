import { resolve } from 'node:path';
import { fileKind } from '../document/file-kinds';
import type { CachedFile } from '../document/scene';
import { SourceFiles } from './files/source-files';
import { ImportError } from './import-error';
import { progressReporter, type ImportOptions } from './import-options';
import { SceneCache } from './scene-cache';

export interface EnvironmentImportOptions extends ImportOptions {
  onWarning?: (text: string) => void;
}

interface ImportedEnvironment {
  map: CachedFile;
  warnings: string[];
}

async function importCached(path: string, options: ImportOptions): Promise<ImportedEnvironment> {
  if (fileKind(path) !== 'environment') throw new Error('Tessera reads environments from .hdr and .exr files');
  const progress = progressReporter(options);
  const cache = new SceneCache(options);
  let result = cache.recall<ImportedEnvironment>(path);
  if (!result) {
    progress('Reading', 0);
    const files = new SourceFiles(() => cache.scratchFile());
    const { readEnvironment } = await import('./environment/read-environment');
    const warnings: string[] = [];
    const map = await readEnvironment(await files.open(path), { cache, progress, warn: (text) => warnings.push(text) });
    result = { map, warnings };
    cache.remember(path, files.stamps(), result, [map]);
    cache.close();
  }
  progress('Done', 1);
  return result;
}

/** Reads an equirectangular map into the scene cache. Throws ImportError. */
export async function importEnvironment(path: string, options: EnvironmentImportOptions = {}): Promise<CachedFile> {
  const { map, warnings } = await importCached(resolve(path), options).catch((error: unknown) => {
    throw new ImportError(path, error);
  });
  for (const text of warnings) options.onWarning?.(text);
  return map;
}
