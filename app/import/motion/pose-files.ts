// Reads and moves the positions of stored meshes.
import type { CachedFile } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { subtract } from '../../document/vector-math';
import { meshFile } from '../cache-layout';
import { readMesh } from '../cache-reader';
import { contentId, type SceneCache } from '../scene-cache';
import type { Shape } from './moment-builder';
import type { Marks } from './track';

/** Enough to find a finger, and few enough to keep for every pose. */
const MOST_MARKS = 8192;
const NO_ORIGIN: Vec3 = [0, 0, 0];

export interface PoseOutline {
  triangles: number;
  /** Corners, evenly spread. Unlike vertices, they are numbered alike however a pose is welded. */
  marks: Marks;
}

export function outlineOf({ file, origin = NO_ORIGIN }: Shape): PoseOutline {
  const { positions, indices } = readMesh(file);
  const count = Math.min(indices.length, MOST_MARKS);
  const marks = new Float64Array(3 * count);
  for (let mark = 0; mark < count; mark++) {
    const vertex = indices[Math.floor((mark * indices.length) / count)];
    for (let axis = 0; axis < 3; axis++) marks[3 * mark + axis] = positions[3 * vertex + axis] + origin[axis];
  }
  return { triangles: indices.length / 3, marks };
}

/** The file of `pose` in the space of `rest`. Each is recentred by itself, if it stands far from zero. */
export async function poseFile(pose: Shape, rest: Shape, cache: SceneCache): Promise<CachedFile> {
  const offset = subtract(pose.origin ?? NO_ORIGIN, rest.origin ?? NO_ORIGIN);
  if (offset.every((step) => step === 0)) return pose.file;
  return cache.store('mesh', contentId([`${pose.file.id} moved by ${offset.join()}`]), () => {
    const mesh = readMesh(pose.file);
    const { positions } = mesh;
    for (let at = 0; at < positions.length; at++) positions[at] += offset[at % 3];
    return meshFile(mesh);
  });
}
