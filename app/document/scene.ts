import type { Camera } from './camera';
import type { Light } from './light';
import type { Material } from './material';
import type { ModelInfo, UpAxis } from './model';
import type { CloudInfo, PointStyle } from './points';
import type { ReportEntry } from './report';
import type { Affine, Bounds, Vec3 } from './vector';

/** A flat file in the scene cache. Its id follows from its content, so equal ids mean equal data. */
export interface CachedFile {
  id: string;
  file: string;
}

export interface MeshFile extends CachedFile {
  /** In the mesh's space. An import gives both. */
  bounds?: Bounds;
  hasUvs?: boolean;
  /** It holds points in place of triangles, and has one material slot. */
  cloud?: CloudInfo;
  /** These two likewise. */
  strands?: StrandInfo;
  volume?: VolumeInfo;
  /**
   * Of a mesh that deforms while the shutter is open: its files at 2 to MOST_MOTION_KEYS evenly spaced times, from
   * opening to closing. All have the triangles of `file`, in the same order, and the id depends on them all.
   */
  poses?: string[];
}

export interface StrandInfo {
  count: number;
  segments: number;
  /** A factor on the file's widths. Only if it is not 1, and then it is part of the mesh's id too. */
  widthScale?: number;
}

export interface VolumeInfo {
  /** Those of all its cells. */
  voxels: number;
  hasHeat: boolean;
}

/** Between two of them, all that moves goes in a straight line. */
export const MOST_MOTION_KEYS = 17;

/** One placement of a mesh. */
export interface Instance {
  /** The node's name path, unique in its scene. */
  id: string;
  mesh: string;
  /** A material id for each of the mesh's material slots. */
  materials: string[];
  /** From the mesh's space to scene space. It may mirror, and it may be singular. */
  transform: Affine;
  /**
   * If it moves while the shutter is open: its transforms at 2 to MOST_MOTION_KEYS evenly spaced times, from opening to
   * closing. `transform` is then the one in the middle.
   */
  motion?: Affine[];
}

export interface SceneCounts {
  triangles: number;
  points: number;
  curves: number;
  /** Only if there are any. */
  voxels?: number;
}

/**
 * What an import yields: small plain data that points at the cache for everything large.
 * Scene space is Y up, in metres, and recentred: scene = metresPerUnit * rotateToYUp(file) - origin.
 * With several models, "the file" is the first.
 */
export interface Scene {
  /** The absolute path of the file that was opened. */
  source: string;
  models: ModelInfo[];
  meshes: MeshFile[];
  textures: CachedFile[];
  materials: Material[];
  instances: Instance[];
  /** The file's own lights. */
  lights?: Light[];
  /** Only edits give one. */
  pointStyle?: PointStyle;
  /** The file's own cameras in its order, in scene space. */
  cameras: Camera[];
  cameraNames?: string[];
  /** If any of them moves while the shutter is open: the keys of each, as an instance's `motion`. */
  cameraMotions?: (Camera[] | null)[];
  /** Only if it was imported with a shutter. */
  shutterSeconds?: number;
  upAxis: UpAxis;
  metresPerUnit: number;
  origin: Vec3;
  bounds: Bounds;
  /** The bounds in the file's own coordinates. */
  fileBounds: Bounds;
  /** As rendered: instances are multiplied. */
  counts: SceneCounts;
  report: ReportEntry[];
  /** The start of the report, without what was merely assumed, as sentences. */
  warnings: string[];
}

/** All the files of the cache that a scene points at. */
export function cachePathsOf({ meshes, textures }: Pick<Scene, 'meshes' | 'textures'>): string[] {
  return [...meshes.flatMap(({ file, poses = [] }) => [file, ...poses]), ...textures.map(({ file }) => file)];
}

/** A clear sky with its sun. White ground under a high sun has a radiance of about 1. */
export interface Sky {
  /** Of the sun over the horizon, -5 to 90. */
  elevationDegrees: number;
  /** From +X towards +Z. */
  azimuthDegrees: number;
  /** Dust in the air, 0 to 10. A clear day has 1. */
  haze: number;
}

/** Light from far away: an equirectangular map, a sky, or one colour all round. */
export interface Environment {
  /** A float texture in the scene cache; u = 0.5 looks towards +X and u = 0.75 towards +Z. */
  map: CachedFile | null;
  /** The radiance with no map or sky, else a factor on that. */
  color: Vec3;
  /** It takes the map's place. */
  sky?: Sky;
  /** Turns the light about the up axis, from +X towards +Z. */
  rotationDegrees?: number;
}
