import type { Scene } from '../document/scene';
import { importScene } from '../import';
import { withProgress } from './progress-bar';

/** Imports a scene under a progress bar. */
export function loadScene(path: string, upAxis?: Scene['upAxis']): Promise<Scene> {
  return withProgress((bar) =>
    importScene(path, { upAxis, onProgress: ({ stage, fraction }) => bar.update(stage, fraction) }),
  );
}
