// What the generated scenes are made of: cache files in a scratch folder, and the plain data that points at them.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Camera } from '../../document/camera';
import type { Material, TextureSlot } from '../../document/material';
import type { CachedFile, Environment } from '../../document/scene';
import type { Affine, Vec3 } from '../../document/vector';
import { cross } from '../../document/vector-math';
import type { View } from '../../engine/addon';
import type { SceneContent } from '../../engine/scene-sync';
import { meshFile, textureFile, type Image, type VertexAttributes } from '../../import/cache-layout';
import { DEFAULT_FACTORS, NO_TRANSFORM } from '../../import/material/material-request';
import { mipLevels } from '../../import/texture/mip-levels';
import type { Size } from '../flag-values';

export interface Shot {
  name: string;
  scene: SceneContent | null;
  environment: Environment;
  camera: Camera;
  /** In place of the benchmark's own. */
  bounces?: number;
}

export function cameraAt(position: Vec3, target: Vec3): Camera {
  return { position, target, up: [0, 1, 0], fovDegrees: 60 };
}

/** The lit picture before its environment, with none of the window's look. A reference is unbiased. */
export function plainView(camera: Camera, { width, height }: Size, bounces: number, { reference = false } = {}): View {
  return { camera, width, height, bounces, seed: 0, reference, output: 'beauty', background: 'environment' };
}

export const WHITE_SKY: Environment = { map: null, color: [1, 1, 1] };

/** Its camera looks away from every generated scene. */
export const EMPTY_SHOT: Shot = {
  name: 'Empty scene',
  scene: null,
  environment: WHITE_SKY,
  camera: cameraAt([0, 0, 100], [0, 0, 101]),
};

export function material(id: string, changes: Partial<Material> = {}): Material {
  return { id, name: id, ...DEFAULT_FACTORS, textures: {}, ...changes };
}

export function textureSlot(texture: string, changes: Partial<TextureSlot> = {}): TextureSlot {
  const addressing = { uvSet: 0, transform: NO_TRANSFORM, wrapU: 'repeat', wrapV: 'repeat', nearest: false } as const;
  return { texture, colorSpace: 'srgb', channel: 0, invert: false, ...addressing, ...changes };
}

export async function store(folder: string, id: string, pieces: NodeJS.ArrayBufferView[]): Promise<CachedFile> {
  const file = join(folder, id);
  await writeFile(file, pieces);
  return { id, file };
}

export interface Triangles extends VertexAttributes {
  positions: Float32Array;
  /** By default, each three vertices make a triangle. */
  indices?: Uint32Array;
}

export function writeMesh(folder: string, id: string, triangles: Triangles): Promise<CachedFile> {
  const { positions, indices = new Uint32Array(positions.length / 3).map((_, i) => i), ...attributes } = triangles;
  const materialSlots = new Uint16Array(indices.length / 3);
  return store(folder, id, meshFile({ positions, indices, materialSlots, slotCount: 1, attributes }));
}

export function writeTexture(folder: string, id: string, image: Image): Promise<CachedFile> {
  return store(folder, id, textureFile(mipLevels(image, { colorSpace: 'linear', alphaIsCoverage: false })));
}

/** The corners of two triangles that cover the unit square. */
// prettier-ignore
export const SQUARE_CORNERS = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];

export function writeSquare(folder: string): Promise<CachedFile> {
  const positions = Float32Array.from(SQUARE_CORNERS.flatMap(([x, y]) => [x, y, 0]));
  return writeMesh(folder, 'square', { positions, uv0: Float32Array.from(SQUARE_CORNERS.flat()) });
}

/** Puts the unit square at `corner`, with these two sides. */
export function squareAt(corner: Vec3, across: Vec3, up: Vec3): Affine {
  const normal = cross(across, up);
  return corner.flatMap((offset, axis) => [across[axis], up[axis], normal[axis], offset]);
}
