import type { Unit } from './units';
import type { Bounds } from './vector';

export type UpAxis = 'y' | 'z';

export const STRAND_WIDTH_RANGE = { min: 0.01, max: 100 };

/** Choices that change what is read from a file. */
export interface ReadChoices {
  /** Which model of an archive or a folder, by its path inside. */
  member?: string;
  /** Which of the file's scenes, from 0. */
  scene?: number;
  /** A material variant, by name. */
  variant?: string;
  /** Which animation `time` applies to, from 0. The default is the first. */
  animation?: number;
  /** Seconds. With neither this nor `animation`, the model stands as it was saved. */
  time?: number;
  /** Where else to look for side files: folders, with all below them, or the files themselves. */
  searchPaths?: string[];
  /** Files that the user pointed to, whatever their names, by the name under which each was reported missing. */
  located?: Record<string, string>;
  /** Keeps material layers from changing meshes and core materials, as the checkpoints of earlier releases need. */
  beforeLayers?: boolean;
  /** Leaves point clouds out, for the same reason. */
  beforePoints?: boolean;
  /** Likewise leaves curves and scattering out. */
  beforeStrands?: boolean;
}

/** A model file, archive or folder, with what the user chose about it. */
export interface ModelSource extends ReadChoices {
  path: string;
  upAxis?: UpAxis;
  unit?: Unit;
  /** For its point clouds, within NEIGHBOURS. */
  neighbours?: number;
  /** A factor on the widths of its curves, within STRAND_WIDTH_RANGE. */
  strandWidth?: number;
  /** Stands it next to the models before it, and not where its own coordinates put it. */
  beside?: boolean;
  /** Keeps its ids, and so its edits, as they were before another model was removed. */
  idPrefix?: string;
}

/** A model to import. The shutter follows from the settings, so no document holds it. */
export interface ImportSource extends ModelSource {
  /** How long the shutter is open, around `time`. Without it, nothing blurs. */
  shutterSeconds?: number;
}

/** What a file offers to choose from, and what was taken. */
export interface ModelContents {
  /** The models of an archive or a folder, the one that was opened first. */
  members: string[];
  scenes: string[];
  shownScene: number;
  variants: string[];
  /** Times are in seconds. */
  animations: { name: string; start: number; end: number }[];
}

export interface Sourced<T> {
  value: T;
  from: 'file' | 'guess' | 'user';
}

/** One model of a scene, as it was imported. */
export interface ModelInfo extends ModelContents {
  /** Absolute. */
  path: string;
  /** Such as "glTF" or "PLY". */
  format: string;
  upAxis: Sourced<UpAxis>;
  metresPerUnit: Sourced<number>;
  triangles: number;
  /** These three only if it has any. */
  points?: number;
  curves?: number;
  voxels?: number;
  /** In scene space. */
  bounds: Bounds;
  /** The other files on disk that were read, by absolute path. */
  sideFiles: string[];
  /** What the ids of its objects and materials start with. */
  idPrefix: string;
}
