import type { ImportContext, ImportProgress } from './import-context';
import type { CacheOptions } from './scene-cache';

export interface ImportOptions extends CacheOptions {
  onProgress?: (progress: ImportProgress) => void;
}

/** Passes on only a new stage or a new whole percentage, since a report may cross to another process. */
export function progressReporter({ onProgress }: ImportOptions): ImportContext['progress'] {
  let last = '';
  return (stage, fraction) => {
    const step = `${stage} ${Math.floor(100 * fraction)}`;
    if (step !== last) onProgress?.({ stage, fraction });
    last = step;
  };
}
