import type { SceneCache } from './scene-cache';
import type { FileTree } from './source-files';

export interface ImportProgress {
  stage: string;
  /** Of the whole import, 0 to 1. */
  fraction: number;
}

/** What the reader of a format works with. It refuses a file by throwing an Error that gives the cause as a phrase. */
export interface ImportContext {
  files: FileTree;
  cache: SceneCache;
  progress: (stage: string, fraction: number) => void;
  /** Reports something repaired or left out. A repeated text is reported once. */
  warn: (text: string) => void;
}
