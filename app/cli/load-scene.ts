import { join } from 'node:path';
import type { ImportSource } from '../document/model';
import type { Scene } from '../document/scene';
import { importModels } from '../import';
import { INSTALL_DIRECTORY } from './install-directory';
import { sourcesOf, type ModelFlags } from './options/model-options';
import { withProgress } from './progress-bar';

export const IMPORT_WORKER = join(INSTALL_DIRECTORY, 'import-worker.mjs');

/** Imports a scene under a progress bar. */
export function loadScene(path: string, flags: ModelFlags = {}, shutterSeconds = 0): Promise<Scene> {
  return loadSources(sourcesOf(path, flags), shutterSeconds);
}

/** A model's own shutter goes before `shutterSeconds`. */
export function loadSources(models: ImportSource[], shutterSeconds = 0): Promise<Scene> {
  const sources = models.map((model) => ({ shutterSeconds, ...model }));
  return withProgress((bar) =>
    importModels(sources, {
      workerScript: IMPORT_WORKER,
      onProgress: ({ stage, fraction }) => bar.update(stage, fraction),
    }),
  );
}
