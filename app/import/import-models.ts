import { resolve } from 'node:path';
import type { ImportSource, ModelSource, ReadChoices } from '../document/model';
import type { Scene } from '../document/scene';
import { assembleScene } from './assemble-scene';
import { SourceFiles } from './files/source-files';
import type { ImportContext } from './import-context';
import { ImportError } from './import-error';
import { progressReporter, type ImportOptions } from './import-options';
import type { ImportedModel } from './imported-model';
import { withMotion } from './motion/with-motion';
import type { PendingModel } from './read-model';
import { SceneCache } from './scene-cache';
import { WorkerPool } from './workers/worker-pool';

/** Textures that are ready sooner are waited for, since a flash of the bare model would only distract. */
const PREVIEW_AFTER_MS = 200;
/** Of the whole import's progress. */
const GEOMETRY_SHARE = 0.6;
/** Of the geometry's, if motion is read after it. */
const STILL_SHARE = 0.2;

type Tools = Pick<ImportContext, 'cache' | 'workers' | 'progress'>;

export interface ModelImportOptions extends ImportOptions {
  /** The path of workers/worker.ts as built. Without it, all work runs on the calling thread. */
  workerScript?: string;
  /** Threads to use in place of new ones. The caller closes them. */
  workers?: WorkerPool;
  /** Is given the scene without its textures, if those are slow to come. */
  onPreview?: (scene: Scene) => void;
}

function choicesOf(source: ModelSource): ReadChoices {
  const { member, scene, variant, animation, time, located, beforeLayers, beforePoints, beforeStrands } = source;
  const searchPaths = source.searchPaths?.map((path) => resolve(path));
  return { member, scene, variant, animation, time, searchPaths, located, beforeLayers, beforePoints, beforeStrands };
}

/** Reads a model's geometry, unless the cache holds the whole model for these very files and choices. */
async function startStill(source: ModelSource, tools: Tools) {
  const { cache } = tools;
  const [path, choices] = [resolve(source.path), choicesOf(source)];
  const key = JSON.stringify([path, choices]);
  const known = cache.recall<ImportedModel>(key);
  if (known) return { untextured: known, loadTextures: () => Promise.resolve(known) } satisfies PendingModel;
  tools.progress('Reading', 0);
  const files = new SourceFiles(() => cache.scratchFile());
  const { untextured, loadTextures } = await (await import('./read-model')).readModel(path, choices, files, tools);
  return {
    untextured,
    async loadTextures(onProgress) {
      const model = await loadTextures(onProgress);
      cache.remember(key, files.stamps(), model, [...model.meshes, ...model.textures]);
      return model;
    },
  } satisfies PendingModel;
}

async function startModel(source: ImportSource, tools: Tools): Promise<PendingModel> {
  if (!source.shutterSeconds) return startStill(source, tools);
  const toolsFor = (from: number, to: number): Tools => ({
    ...tools,
    progress: (stage, fraction) => tools.progress(stage, from + (to - from) * fraction),
  });
  const still = await startStill(source, toolsFor(0, STILL_SHARE));
  return withMotion(still, choicesOf(source), source.shutterSeconds, toolsFor(STILL_SHARE, 1));
}

/** Reads one model or more into the scene cache, as one scene: all geometry first, then all textures. Throws ImportError. */
export async function importModels(sources: ImportSource[], options: ModelImportOptions = {}): Promise<Scene> {
  const { onPreview, workerScript } = options;
  const report = progressReporter(options);
  const workers = options.workers ?? new WorkerPool(workerScript);
  const sceneOf = (models: ImportedModel[]): Scene =>
    assembleScene(models.map((model, index) => ({ source: sources[index], model })));
  let current = 0;
  const shareDone = (fraction: number): number => (current + fraction) / sources.length;
  let cache: SceneCache | undefined;
  let previewTimer: NodeJS.Timeout | undefined;
  try {
    cache = new SceneCache(options);
    const progress = (stage: string, fraction: number): void => report(stage, GEOMETRY_SHARE * shareDone(fraction));
    const pending: PendingModel[] = [];
    for (const [index, source] of sources.entries()) {
      current = index;
      pending.push(await startModel(source, { cache, workers, progress }));
    }

    const models = pending.map(({ untextured }) => untextured);
    if (onPreview) previewTimer = setTimeout(() => onPreview(sceneOf(models)), PREVIEW_AFTER_MS);
    const onTexture = (fraction: number): void =>
      report('Decoding textures', GEOMETRY_SHARE + (1 - GEOMETRY_SHARE) * shareDone(fraction));
    for (const [index, { loadTextures }] of pending.entries()) {
      current = index;
      models[index] = await loadTextures(onTexture);
    }
    report('Done', 1);
    return sceneOf(models);
  } catch (error) {
    throw new ImportError(sources[current].path, error);
  } finally {
    clearTimeout(previewTimer);
    if (!options.workers) await workers.close();
    cache?.close();
  }
}

/** Reads one model into the scene cache. Throws ImportError. */
export function importScene(path: string, options: SceneImportOptions = {}): Promise<Scene> {
  return importModels([{ ...options, path }], options);
}

export type SceneImportOptions = ModelImportOptions & Omit<ImportSource, 'path'>;
