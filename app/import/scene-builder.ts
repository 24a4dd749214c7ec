import { multiply, transformDirection, transformPoint, translation } from '../document/affine';
import { boundsCorners, emptyBounds, growBounds, isEmptyBounds } from '../document/bounds';
import type { Camera } from '../document/camera';
import { orbitTarget } from '../document/framing';
import type { Material } from '../document/material';
import type { CachedFile, Instance, Scene } from '../document/scene';
import { fileToScene } from '../document/scene-space';
import type { Affine, Bounds } from '../document/vector';
import { cross, length, normalize } from '../document/vector-math';
import { meshFile } from './cache-layout';
import type { ImportContext } from './import-context';
import { LIMITS, checkLimit } from './limits';
import { mergeParts } from './mesh/merge-parts';
import type { MeshPart } from './mesh/mesh-part';
import { PlacedBounds } from './mesh/placed-bounds';
import { recenteringOrigin } from './recentering';
import { contentId } from './scene-cache';
import { counted, quote } from './warnings';

export type BuiltScene = Omit<Scene, 'warnings'>;

/** One use of a mesh, with its transform into the file's coordinates. */
export type Placement = Pick<Instance, 'id' | 'transform'>;

/** A camera that looks down the -Z of its transform, with +Y up. */
export interface PlacedCamera extends Pick<Camera, 'fovDegrees' | 'orthographicHeight'> {
  name: string;
  transform: Affine;
}

function transformBounds(transform: Affine, bounds: Bounds): Bounds {
  const result = emptyBounds();
  for (const corner of boundsCorners(bounds)) growBounds(result, transformPoint(transform, corner));
  return result;
}

const inRange = (value: number): boolean => Math.abs(value) <= LIMITS.coordinate;

/** Takes what a reader finds, as doubles in the file's coordinates, and makes a recentred, Y-up Scene of it. */
export class SceneBuilder {
  private readonly meshes = new Map<string, CachedFile>();
  private readonly textures = new Map<string, CachedFile>();
  private readonly materials = new Map<string, Material>();
  private readonly instances: Instance[] = [];
  private readonly cameras: PlacedCamera[] = [];
  private readonly placedBounds = new PlacedBounds();
  private readonly fileBounds = emptyBounds();
  private triangles = 0;

  constructor(private readonly context: ImportContext) {}

  addMaterial(material: Material, textures: CachedFile[]): void {
    this.materials.set(material.id, material);
    for (const texture of textures) this.textures.set(texture.id, texture);
  }

  addCamera(camera: PlacedCamera): void {
    this.cameras.push(camera);
  }

  /** Stores the parts as one mesh, however many placements it has. */
  async addMesh(name: string, parts: MeshPart[], placements: Placement[]): Promise<void> {
    const { cache, warn } = this.context;
    const { mesh, origin, materials, droppedTriangles } = mergeParts(parts);
    if (droppedTriangles > 0) {
      const what = counted(droppedTriangles, 'triangle');
      warn(`Mesh ${quote(name)}: left out ${what} with a corner that is missing, not a number or out of range.`);
    }
    if (mesh.indices.length === 0) return;

    const pieces = meshFile(mesh);
    const file = await cache.store('mesh', contentId(pieces), () => pieces);
    const boundsUnder = this.placedBounds.of(mesh.positions);
    for (const placement of placements) {
      const transform = multiply(placement.transform, translation(origin));
      const { min, max } = boundsUnder(transform);
      if (![transform, min, max].every((values) => values.every(inRange))) {
        warn(`Object ${quote(placement.id)} is left out: its transform is not a number or out of range.`);
        continue;
      }
      growBounds(this.fileBounds, min);
      growBounds(this.fileBounds, max);
      this.meshes.set(file.id, file);
      this.instances.push({ id: placement.id, mesh: file.id, materials, transform });
      this.triangles += mesh.indices.length / 3;
    }
    checkLimit(this.instances.length, LIMITS.instances, 'objects');
  }

  finish(source: string, upAxis: Scene['upAxis']): BuiltScene {
    if (this.instances.length === 0) this.context.warn('The file has no triangles to show.');
    const fileBounds: Bounds = isEmptyBounds(this.fileBounds) ? { min: [0, 0, 0], max: [0, 0, 0] } : this.fileBounds;
    const origin = recenteringOrigin(transformBounds(fileToScene({ upAxis, origin: [0, 0, 0] }), fileBounds));
    const toScene = fileToScene({ upAxis, origin });
    const bounds = transformBounds(toScene, fileBounds);
    return {
      source,
      meshes: [...this.meshes.values()],
      textures: [...this.textures.values()],
      materials: [...this.materials.values()],
      instances: this.instances.map((instance) => ({ ...instance, transform: multiply(toScene, instance.transform) })),
      cameras: this.cameras.flatMap((camera) => this.cameraInScene(camera, toScene, bounds) ?? []),
      upAxis,
      origin,
      bounds,
      fileBounds,
      counts: { triangles: this.triangles, points: 0, curves: 0 },
    };
  }

  private cameraInScene({ name, transform, ...lens }: PlacedCamera, toScene: Affine, bounds: Bounds): Camera | null {
    const pose = multiply(toScene, transform);
    const position = transformPoint(pose, [0, 0, 0]);
    const forward = normalize(transformDirection(pose, [0, 0, -1]));
    const up = normalize(transformDirection(pose, [0, 1, 0]));
    if (!pose.every(inRange) || length(cross(forward, up)) === 0) {
      this.context.warn(`Camera ${quote(name)} is left out: its transform gives it no direction.`);
      return null;
    }
    return { position, target: orbitTarget(position, forward, bounds), up, ...lens };
  }
}
