// The images that the user puts in material slots.
import type { ImportedMap, ImportedMaps } from '../document/edits/edits';
import { mapKey, type MapRequest } from '../document/edits/edited-materials';
import { readTexture } from './cache-reader';
import { SourceFiles } from './files/source-files';
import { ImporterFault, reasonOf } from './import-error';
import type { ImportOptions } from './import-options';
import { SceneCache } from './scene-cache';
import { isGreenDown } from './texture/normal-convention';
import type { TextureRecipe } from './texture/store-texture';
import { WorkerPool } from './workers/worker-pool';

export interface MapProblem {
  path: string;
  /** A phrase. */
  reason: string;
}

function recipeOf({ use }: MapRequest): TextureRecipe {
  const conversion = use === 'opacity' ? 'opacity' : 'none';
  return { colorSpace: use === 'color' ? 'srgb' : 'linear', alphaIsCoverage: false, alphaScale: 1, conversion };
}

async function importMap(request: MapRequest, cache: SceneCache, workers: WorkerPool): Promise<ImportedMap> {
  const known = cache.recall<ImportedMap>(mapKey(request));
  if (known) return known;
  const files = new SourceFiles(() => cache.scratchFile());
  const { range: data } = await files.open(request.path);
  const file = await workers.run('storeTexture', { cacheDirectory: cache.directory, data, recipe: recipeOf(request) });
  const map = request.use === 'normal' ? { ...file, isGreenDown: isGreenDown(readTexture(file)) } : file;
  cache.remember(mapKey(request), files.stamps(), map, [file]);
  return map;
}

/** An image that cannot be read is a problem, and stops none of the others. */
export async function importMaps(
  requests: MapRequest[],
  options: ImportOptions & { workerScript?: string } = {},
): Promise<{ maps: ImportedMaps; problems: MapProblem[] }> {
  const [cache, workers] = [new SceneCache(options), new WorkerPool(options.workerScript)];
  const distinct = new Map(requests.map((request) => [mapKey(request), request]));
  const maps: ImportedMaps = {};
  const problems: MapProblem[] = [];
  const queue = distinct.entries();
  let finished = 0;
  async function work(): Promise<void> {
    for (const [key, request] of queue) {
      try {
        maps[key] = await importMap(request, cache, workers);
      } catch (error) {
        if (error instanceof ImporterFault) throw error;
        problems.push({ path: request.path, reason: reasonOf(error) });
      }
      options.onProgress?.({ stage: 'Decoding textures', fraction: ++finished / distinct.size });
    }
  }
  try {
    await Promise.all(Array.from({ length: workers.size }, work));
    return { maps, problems };
  } finally {
    await workers.close();
    cache.close();
  }
}
