import { IDENTITY, transformPoint } from '../../document/affine';
import type { MeshFile } from '../../document/scene';
import type { Affine, Vec3 } from '../../document/vector';
import type { ImportContext } from '../import-context';
import type { Geometry, PlacedCamera } from '../imported-model';
import { isCoordinate } from '../limits';
import type { MaterialLibrary } from '../material/material-library';
import type { MeshPart, Positions } from '../mesh/mesh-part';
import type { PolygonMesh } from '../mesh/polygon-mesh';
import { polygonsToPart } from '../mesh/polygons-to-part';
import { faceSplitOf, triangulated, type FaceSplit } from '../mesh/triangulate';
import { SceneBuilder, type Placement } from '../scene-builder';
import { contentId } from '../scene-cache';

/** A stored mesh, cloud, set of strands or volume. */
export interface Shape {
  file: MeshFile;
  /** Equal for shapes whose points all stand in the same places. */
  fingerprint: string;
  /** Only a mesh of triangles has these: a hash of how its corners are joined, and what was subtracted from them. */
  faces?: string;
  origin?: Vec3;
}

export interface Standing {
  shape: Shape;
  /** From the space that the shape had before its origin was subtracted. */
  transform: Affine;
}

/** A model at one time. */
export interface Moment {
  objects: Map<string, Standing>;
  cameras: PlacedCamera[];
}

/** What the moments of one model share. */
export interface ShapeMemory {
  shapes: Map<string, Shape>;
  splits: Map<string, FaceSplit | undefined>;
}

interface Use extends Required<Pick<Shape, 'fingerprint' | 'faces'>> {
  placements: Placement[];
}

/**
 * Reads a model again at another time. A mesh that an earlier moment had costs only a hash. Polygons are split as at
 * the first moment, so a quad that bends keeps its diagonal.
 */
export class MomentBuilder extends SceneBuilder {
  /** By a key that is no object's id. Each new mesh is placed once under it, unmoved, which brings out its origin. */
  private readonly meshUses = new Map<string, Use>();

  constructor(
    context: ImportContext,
    library: MaterialLibrary,
    private readonly shapeMemory: ShapeMemory,
  ) {
    super(context, library);
  }

  override addPolygons(name: string, mesh: PolygonMesh, placements: Placement[]): Promise<void> {
    const faces = contentId([mesh.corners, mesh.faceSizes ?? '']);
    return this.addMeshUse(name, faces, [mesh.positions], placements, () => {
      const { splits } = this.shapeMemory;
      const key = `${faces} ${placements[0].id}`;
      if (!splits.has(key)) splits.set(key, faceSplitOf(mesh));
      return [polygonsToPart(triangulated(mesh, splits.get(key)), () => undefined)];
    });
  }

  override addMesh(name: string, parts: MeshPart[], placements: Placement[]): Promise<void> {
    const faces = contentId(parts.flatMap(({ indices }) => [`${indices.length} `, indices]));
    const positions = parts.map((part) => part.positions);
    return this.addMeshUse(name, faces, positions, placements, () => parts);
  }

  /** `geometry` is what `finish` gave. */
  momentOf({ meshes, instances, cameras }: Geometry): Moment {
    const { shapes } = this.shapeMemory;
    const files = new Map(meshes.map((file) => [file.id, file]));
    const objects = new Map<string, Standing>();
    for (const { id, mesh, transform } of instances) {
      const [file, use] = [files.get(mesh)!, this.meshUses.get(id)];
      if (!use) objects.set(id, { shape: { file, fingerprint: mesh }, transform });
      else {
        const { fingerprint, faces } = use;
        shapes.set(id, { file, fingerprint, faces, origin: transformPoint(transform, [0, 0, 0]) });
      }
    }
    for (const [key, { placements }] of this.meshUses) {
      const shape = shapes.get(key);
      for (const { id, transform } of placements) {
        if (shape && transform.every(isCoordinate)) objects.set(id, { shape, transform });
      }
    }
    return { objects, cameras };
  }

  private async addMeshUse(
    name: string,
    faces: string,
    positions: Positions[],
    placements: Placement[],
    partsOf: () => MeshPart[],
  ): Promise<void> {
    if (placements.length === 0) return;
    const fingerprint = contentId([faces, ...positions]);
    const key = `${fingerprint} ${placements[0].id}`;
    this.meshUses.set(key, { fingerprint, faces, placements });
    if (!this.shapeMemory.shapes.has(key)) await super.addMesh(name, partsOf(), [{ id: key, transform: IDENTITY }]);
  }
}
