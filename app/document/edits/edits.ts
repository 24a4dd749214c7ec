// What the user has changed about the source files' objects and materials. Edits name what they change, so they
// survive a re-export. They are lists, since any text at all can be a name.
import type { MaterialValues, TextureRole } from '../material';
import { DEFAULT_POINT_STYLE, type PointStyle } from '../points';
import type { CachedFile } from '../scene';
import type { Vec3 } from '../vector';

/** About the middle of the object as its file has it, along the scene's axes: scale, then rotate, then move. */
export interface Pose {
  /** Metres. */
  move: Vec3;
  /** Degrees, as `rotationOf` takes them. */
  rotate: Vec3;
  scale: Vec3;
}

export const NO_POSE: Pose = { move: [0, 0, 0], rotate: [0, 0, 0], scale: [1, 1, 1] };
export const POSE_LIMITS = { move: 1e9, rotate: 1e6, scale: 1e6 };

export interface Assignment {
  /** One of the file's materials. Without it, all of them. */
  replaces?: string;
  material: string;
}

/** It applies to all that lies under the object too. */
export interface ObjectEdit extends Partial<Pose> {
  path: string;
  /** False shows an object that a pattern hides. */
  hidden?: boolean;
  deleted?: boolean;
  /** The last that fits holds. */
  materials?: Assignment[];
}

export interface Copy {
  path: string;
  of: string;
}

/** An image of the user's in a material's slot. */
export interface MapEdit {
  path: string;
  channel?: number;
  invert?: boolean;
}

/** How all the maps of a material lie on it. */
export interface Mapping {
  triplanar: boolean;
  /** Repeats for each unit of UV, or for each metre if triplanar. */
  tiling: number;
  rotationDegrees: number;
  offsetU: number;
  offsetV: number;
}

export const NO_MAPPING: Mapping = { triplanar: false, tiling: 1, rotationDegrees: 0, offsetU: 0, offsetV: 0 };

export interface MaterialEdit {
  id: string;
  /** Only a material that the user added has one. */
  name?: string;
  /** The file's material to start from, in place of this id's own. Null starts from plain grey. */
  base?: string | null;
  values?: Partial<MaterialValues>;
  /** Null empties a slot. */
  maps?: Partial<Record<TextureRole, MapEdit | null>>;
  mapping?: Partial<Mapping>;
}

/** Where the grey ball, the chrome ball and the colour chart stand. */
export interface References {
  /** In scene space plus the scene's origin, which stays the same place when that origin moves. */
  position: Vec3;
  /** A ball's diameter, in metres. */
  size: number;
  /** About the up axis, from facing +Z. */
  turnDegrees: number;
}

export interface SceneEdits {
  objects: ObjectEdit[];
  /** In the order made, since a copy can be of a copy. */
  copies: Copy[];
  /** As `namePattern` takes them. */
  hiddenPatterns: string[];
  /** If any, only these show. Lights and references still do. */
  isolated: string[];
  materials: MaterialEdit[];
  clay: boolean;
  references: References | null;
  pointStyle: PointStyle;
}

export const NO_EDITS: SceneEdits = {
  objects: [],
  copies: [],
  hiddenPatterns: [],
  isolated: [],
  materials: [],
  clay: false,
  references: null,
  pointStyle: DEFAULT_POINT_STYLE,
};

/** One of the user's images in the scene cache. */
export interface ImportedMap extends CachedFile {
  /** For a normal map whose slopes tell: whether green points down the image, as DirectX has it. */
  isGreenDown?: boolean;
}

/** By `mapKey`. */
export type ImportedMaps = Record<string, ImportedMap | undefined>;
