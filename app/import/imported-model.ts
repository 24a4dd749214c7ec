import type { Camera } from '../document/camera';
import type { Light } from '../document/light';
import type { ModelContents, UpAxis } from '../document/model';
import type { Instance, MeshFile } from '../document/scene';
import type { Affine, Bounds } from '../document/vector';
import type { Looks } from './material/material-library';
import type { ModelEntry } from './report';

/** A camera that looks down the -Z of its transform, with +Y up. */
export interface PlacedCamera extends Pick<Camera, 'fovDegrees' | 'orthographicHeight'> {
  name: string;
  transform: Affine;
  /** As an instance's. */
  motion?: Affine[];
}

/** What a file, or its format, says of itself. */
export interface Description extends Omit<ModelContents, 'members'> {
  upAxis?: UpAxis;
  metresPerUnit?: number;
}

export interface Geometry {
  meshes: MeshFile[];
  instances: Instance[];
  cameras: PlacedCamera[];
  lights: Light[];
  /** Without the far strays of its clouds. */
  bounds: Bounds;
  exactBounds: Bounds;
  triangles: number;
  points: number;
  curves: number;
  voxels: number;
  description: Description;
}

/** One file as the cache records it: in its own coordinates, so that another unit or up axis needs no parsing. */
export interface ImportedModel extends Geometry, Looks {
  path: string;
  format: string;
  members: string[];
  sideFiles: string[];
  report: ModelEntry[];
}
