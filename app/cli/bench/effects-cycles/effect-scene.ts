// A scene as plain data, from which each renderer builds its own. It is Y up, in metres.
import type { Camera } from '../../../document/camera';
import type { DirectionalLight } from '../../../document/light';
import type { Material } from '../../../document/material';
import type { Affine, Vec3 } from '../../../document/vector';

export interface MeshShape {
  kind: 'mesh';
  /** Its vertices: once, or at each of MOTION_KEYS times. */
  poses: Vec3[][];
  triangles: Vec3[];
}

/** A position and a radius. */
export type StrandPoint = [...Vec3, number];

export interface StrandsShape {
  kind: 'strands';
  /** Each from its root to its tip. */
  strands: StrandPoint[][];
}

export interface VolumeShape {
  kind: 'volume';
  /** A .vdb with a grid named density. */
  file: string;
}

export interface Thing {
  shape: MeshShape | StrandsShape | VolumeShape;
  /** Matte, hair, matte with all its light under the surface, or a volume's: on these the two can agree. */
  material: Material;
  /** Its rigid transforms at MOTION_KEYS times. Without them it stands where its shape is. */
  motion?: Affine[];
}

export interface EffectScene {
  things: Thing[];
  /** The radiance all round. */
  sky: Vec3;
  suns: DirectionalLight[];
  camera: Camera;
  bounces: number;
  /** Of Cycles' converged image. */
  samples: number;
}

/** Evenly spaced, from the shutter's opening to its closing. */
export const MOTION_KEYS = 17;
