import { resolve } from 'node:path';
import { ENVIRONMENT_EXTENSIONS, SCENE_EXTENSIONS, fileKind, type FileKind } from '../document/file-kinds';
import type { CachedFile, Scene } from '../document/scene';
import type { ImportContext, ImportProgress } from './import-context';
import { ImportError } from './import-error';
import { SceneCache, type CacheOptions } from './scene-cache';
import { SourceFiles } from './source-files';
import { Warnings } from './warnings';

export { ImportError, type ImportProgress };

export interface ImportOptions extends CacheOptions {
  onProgress?: (progress: ImportProgress) => void;
}

export interface SceneImportOptions extends ImportOptions {
  /** Overrides the up axis that the format states. */
  upAxis?: Scene['upAxis'];
}

export interface EnvironmentImportOptions extends ImportOptions {
  onWarning?: (text: string) => void;
}

const EXTENSIONS = { scene: SCENE_EXTENSIONS, environment: ENVIRONMENT_EXTENSIONS };

function checkKind(path: string, kind: FileKind): void {
  if (fileKind(path) === kind) return;
  const known = new Intl.ListFormat('en').format(EXTENSIONS[kind].map((extension) => `.${extension}`));
  throw new Error(`Tessera reads ${kind}s from ${known} files`);
}

/** Passes on only a new stage or a new whole percentage, since a report may cross to another process. */
function progressReporter({ onProgress }: ImportOptions): ImportContext['progress'] {
  let last = '';
  return (stage, fraction) => {
    const step = `${stage} ${Math.floor(100 * fraction)}`;
    if (step !== last) onProgress?.({ stage, fraction });
    last = step;
  };
}

/** Runs `read`, unless the cache holds its result for these very files and settings. */
async function importCached<T>(
  request: { path: string; kind: FileKind; settings?: string },
  options: ImportOptions,
  read: (source: string, context: ImportContext) => Promise<T>,
): Promise<{ value: T; warnings: string[] }> {
  const progress = progressReporter(options);
  try {
    checkKind(request.path, request.kind);
    const source = resolve(request.path);
    const key = JSON.stringify([source, request.settings]);
    const cache = new SceneCache(options);
    let result = cache.recall<{ value: T; warnings: string[] }>(key);
    if (!result) {
      progress('Reading', 0);
      const files = new SourceFiles();
      const warnings = new Warnings();
      const value = await read(source, { files, cache, progress, warn: (text) => warnings.add(text) });
      result = { value, warnings: warnings.list() };
      cache.remember(key, files.stamps(), result);
    }
    progress('Done', 1);
    return result;
  } catch (error) {
    throw new ImportError(request.path, error);
  }
}

/** Reads a model into the scene cache. Throws ImportError. */
export async function importScene(path: string, options: SceneImportOptions = {}): Promise<Scene> {
  const { upAxis } = options;
  const { value, warnings } = await importCached(
    { path, kind: 'scene', settings: upAxis },
    options,
    async (source, context) => (await import('./read-scene')).readScene(source, upAxis, context),
  );
  return { ...value, warnings };
}

/** Reads an equirectangular map into the scene cache. Throws ImportError. */
export async function importEnvironment(path: string, options: EnvironmentImportOptions = {}): Promise<CachedFile> {
  const { value, warnings } = await importCached({ path, kind: 'environment' }, options, async (source, context) =>
    (await import('./environment/read-environment')).readEnvironment(source, context),
  );
  for (const text of warnings) options.onWarning?.(text);
  return value;
}
