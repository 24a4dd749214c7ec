import type { ReadChoices } from '../document/model';
import type { FileRange } from './files/file-range';
import type { SideFiles } from './files/side-files';
import type { Report } from './report';
import type { SceneBuilder } from './scene-builder';
import type { SceneCache } from './scene-cache';
import type { WorkerPool } from './workers/worker-pool';

export interface ImportProgress {
  stage: string;
  /** Of the whole import, 0 to 1. */
  fraction: number;
}

export interface OpenFile {
  /** As references are resolved against it. Inside an archive it reads like "/a/b.zip/model.obj", which is not on disk. */
  path: string;
  /** Where its bytes are. It is never empty. */
  range: FileRange;
}

/** What the reader of a format works with. */
export interface ImportContext {
  choices: ReadChoices;
  sideFiles: SideFiles;
  cache: SceneCache;
  workers: WorkerPool;
  report: Report;
  /** `fraction` is of the reader's own work, 0 to 1. */
  progress: (stage: string, fraction: number) => void;
}

/** Reads one format into `builder`. It refuses a file by throwing an Error that gives the cause as a phrase. */
export type Reader = (file: OpenFile, builder: SceneBuilder, context: ImportContext) => Promise<void>;
