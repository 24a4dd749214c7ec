import { IDENTITY, multiply, transformDirection, translation } from '../document/affine';
import { boundsDiagonal, emptyBounds, isEmptyBounds, joinBounds, transformBounds } from '../document/bounds';
import { counted } from '../document/counted';
import { MAX_LIGHTS, type Light } from '../document/light';
import type { Instance, MeshFile } from '../document/scene';
import type { Affine, Bounds } from '../document/vector';
import { cross, length, normalize } from '../document/vector-math';
import { meshFile, type AttributeName } from './cache-layout';
import type { CloudSource } from './cloud/cloud-source';
import { storeCloud } from './cloud/store-cloud';
import type { ImportContext } from './import-context';
import type { Description, Geometry, PlacedCamera } from './imported-model';
import { soundLight } from './light/sound-light';
import { LIMITS, checkLimit, isCoordinate } from './limits';
import type { MaterialLibrary } from './material/material-library';
import type { MaterialRequest } from './material/material-request';
import { earlyTangentUvsOf, tangentUvsOf } from './material/tangent-uvs';
import { withTileMaterials } from './material/udim';
import { mergeParts } from './mesh/merge-parts';
import type { MeshPart } from './mesh/mesh-part';
import { PlacedBounds } from './mesh/placed-bounds';
import type { PolygonMesh } from './mesh/polygon-mesh';
import { polygonsToPart } from './mesh/polygons-to-part';
import { checkChoices } from './offered-choices';
import { once } from './once';
import type { Note } from './report';
import { contentId } from './scene-cache';
import { storeStrands } from './strands/store-strands';
import { boundsOfStrands } from './strands/strand-bounds';
import { hairMaterial, type StrandLook } from './strands/strand-look';
import type { StrandPart } from './strands/strand-part';
import { shownName } from './wording';

export type { PlacedCamera };

/** One use of a mesh, with its transform into the file's coordinates. */
export type Placement = Pick<Instance, 'id' | 'transform'>;

/** Where a stored mesh or cloud is under one placement. */
interface Placed {
  transform: Affine;
  /** What the view is to frame, if anything. */
  bounds?: Bounds;
  exactBounds: Bounds;
}

const ATTRIBUTE_WORDS: Record<AttributeName, string> = {
  normals: 'normals',
  tangents: 'tangents',
  uv0: 'UVs',
  uv1: 'UVs',
  uv2: 'UVs',
  uv3: 'UVs',
  colors: 'colours',
};
const UNIT_RANGE = { min: 1e-12, max: 1e12 };

/** Lines with no width are strays in a model that has this many triangles for each of their segments. */
const TRIANGLES_OVER_STRAYS = 10;

const orOrigin = (bounds: Bounds): Bounds => (isEmptyBounds(bounds) ? { min: [0, 0, 0], max: [0, 0, 0] } : bounds);

/** Takes what a reader finds, as doubles in the file's own coordinates, and stores its meshes, clouds and strands. */
export class SceneBuilder {
  private readonly meshes = new Map<string, MeshFile>();
  private readonly instances: Instance[] = [];
  private readonly cameras: PlacedCamera[] = [];
  private readonly lights: Light[] = [];
  private readonly placedBounds = new PlacedBounds();
  private readonly bounds = emptyBounds();
  private readonly exactBounds = emptyBounds();
  private readonly triangleBounds = emptyBounds();
  private readonly hairMaterials = new Map<string, string>();
  private readonly description: Description = { scenes: [], shownScene: 0, variants: [], animations: [] };
  private triangles = 0;
  private points = 0;
  private curves = 0;
  private voxels = 0;
  private readonly grey = once(() => this.addMaterial({ name: 'Default' }));
  private readonly white = once(() => this.addMaterial({ name: 'Vertex colours', baseColor: [1, 1, 1] }));

  constructor(
    private readonly context: ImportContext,
    private readonly library: MaterialLibrary,
  ) {}

  /** Takes only what the file or its format states: the rest is guessed. Refuses a choice that the file does not offer. */
  describe(stated: Partial<Description>): void {
    const { report, choices } = this.context;
    Object.assign(this.description, stated);
    const { metresPerUnit = 1 } = stated;
    if (!(metresPerUnit >= UNIT_RANGE.min && metresPerUnit <= UNIT_RANGE.max)) {
      report.add('repaired', report.file, `its unit of ${metresPerUnit} metres makes no sense, and is guessed`);
      this.description.metresPerUnit = undefined;
    }
    const { scenes, animations, variants } = stated;
    const { scene, animation, variant } = choices;
    checkChoices(
      { scene: scenes && scene, animation: animations && animation, variant: variants && variant },
      this.description,
    );
  }

  /** Returns the material's id. */
  addMaterial(request: MaterialRequest): string {
    return this.library.add(request);
  }

  /** For faces with no material: grey, or white where vertex colours are to show as they are. */
  defaultMaterial(isWhite = false): string {
    return isWhite ? this.white() : this.grey();
  }

  addCamera(camera: PlacedCamera): void {
    const { name, transform } = camera;
    const forward = normalize(transformDirection(transform, [0, 0, -1]));
    const up = normalize(transformDirection(transform, [0, 1, 0]));
    if (transform.every(isCoordinate) && length(cross(forward, up)) > 0) this.cameras.push(camera);
    else this.context.report.add('ignored', { type: 'camera', name }, 'left out, since it has no direction');
  }

  /** One more than a scene holds is kept, so that `assembleScene` finds that there are too many. */
  addLight(found: Light): void {
    if (this.lights.length > MAX_LIGHTS) return;
    const light = soundLight(found);
    const text = 'its light is left out, since its transform is flat, not a number or out of range';
    if (light) this.lights.push(light);
    else this.context.report.add('ignored', { type: 'object', name: found.id }, text);
  }

  addPolygons(name: string, mesh: PolygonMesh, placements: Placement[]): Promise<void> {
    return this.addMesh(name, [polygonsToPart(mesh, this.noteOn(name))], placements);
  }

  /** Stores the parts as one mesh, however many placements it has. */
  async addMesh(name: string, parts: MeshPart[], placements: Placement[]): Promise<void> {
    const { cache } = this.context;
    this.checkRoomFor(placements);
    const tiled = parts.map((part) => withTileMaterials(part, this.library, this.context));
    const { mesh, origin, materials, droppedTriangles, repairedAttributes } = mergeParts(tiled, this.tangentUvs);
    const note = this.noteOn(name);
    if (droppedTriangles > 0) {
      const what = counted(droppedTriangles, 'triangle');
      note('repaired', `left out ${what} with a corner that is missing, not a number or out of range`);
    }
    for (const attribute of repairedAttributes) {
      note('repaired', `replaced ${ATTRIBUTE_WORDS[attribute]} that are not numbers`);
    }
    if (mesh.indices.length === 0) return;

    const pieces = meshFile(mesh);
    const stored = await cache.store('mesh', contentId(pieces), () => pieces);
    const boundsUnder = this.placedBounds.of(mesh.positions);
    const file = { ...stored, bounds: boundsUnder(IDENTITY), hasUvs: mesh.attributes.uv0 !== undefined };
    for (const placement of placements) {
      const transform = multiply(placement.transform, translation(origin));
      const bounds = boundsUnder(transform);
      if (this.place(placement.id, file, materials, { transform, bounds, exactBounds: bounds })) {
        this.triangles += mesh.indices.length / 3;
        joinBounds(this.triangleBounds, bounds);
      }
    }
  }

  /** Stores the points as one cloud, a piece at a time. Without a `material`, it gets a default that suits it. */
  async addCloud(name: string, source: CloudSource, placements: Placement[], material?: string): Promise<void> {
    if (this.context.choices.beforePoints) return;
    this.checkRoomFor(placements);
    const stored = await storeCloud(source, this.context, this.noteOn(name));
    if (!stored) return;
    const { file, origin, exactBounds } = stored;
    const materials = [material ?? this.defaultMaterial(file.cloud.hasColors)];
    const measure = source.positions && stored.isWhole && this.placedBounds.of(source.positions);
    for (const placement of placements) {
      const transform = multiply(placement.transform, translation(origin));
      const exact = measure ? measure(placement.transform) : transformBounds(placement.transform, exactBounds);
      const bounds = stored.hasStrays ? transformBounds(transform, file.bounds) : exact;
      if (this.place(placement.id, file, materials, { transform, bounds, exactBounds: exact })) {
        this.points += file.cloud.points;
      }
    }
  }

  /**
   * Stores the parts as one set of strands. Add them after the meshes: lines that have no width are sized by those, and
   * a few such lines, such as a modeller's guides, do not count when the model is framed.
   */
  async addStrands(name: string, parts: StrandPart[], placements: Placement[], look: StrandLook = {}): Promise<void> {
    const { cache, choices } = this.context;
    if (choices.beforeStrands || placements.length === 0) return;
    this.checkRoomFor(placements);
    const stretch = length(transformDirection(placements[0].transform, normalize([1, 1, 1])));
    const modelDiagonal = this.triangles > 0 ? boundsDiagonal(this.triangleBounds) / stretch : undefined;
    const stored = await storeStrands(parts, { cache, note: this.noteOn(name), modelDiagonal });
    if (!stored) return;
    const { points, origin, hasOwnWidths, isHair } = stored;
    const boundsUnder = this.placedBounds.ofShape(points.length / 4, (transform) => boundsOfStrands(points, transform));
    const file = { ...stored.file, bounds: boundsUnder(IDENTITY), hasUvs: stored.uv0 !== undefined };
    const material = look.material ?? this.strandMaterial({ isHair, ...look }, stored.colors !== undefined);
    const moved = placements.map(({ id, transform }) => ({ id, transform: multiply(transform, translation(origin)) }));
    const areStrays = !hasOwnWidths && !isHair && TRIANGLES_OVER_STRAYS * file.strands.segments <= this.triangles;
    this.addStored(file, material, moved, boundsUnder, { isFramed: !areStrays });
  }

  /** Places a file of strands or a volume that is stored already. The placements start from that file's space. */
  addStored(
    file: MeshFile,
    material: string,
    placements: Placement[],
    boundsUnder: (transform: Affine) => Bounds,
    { isFramed = true } = {},
  ): void {
    this.checkRoomFor(placements);
    for (const { id, transform } of placements) {
      const exactBounds = boundsUnder(transform);
      const bounds = isFramed ? exactBounds : undefined;
      if (!this.place(id, file, [material], { transform, bounds, exactBounds })) continue;
      this.curves += file.strands?.count ?? 0;
      this.voxels += file.volume?.voxels ?? 0;
    }
  }

  finish(): Geometry {
    const { report, choices } = this.context;
    const { instances, cameras, lights, triangles, points, curves, voxels, description } = this;
    checkChoices(choices, description);
    if (instances.length === 0)
      report.add('ignored', report.file, 'it has no triangles, points, curves or volumes to show');
    if (choices.time !== undefined && description.animations.length === 0) {
      report.add('assumed', report.file, 'it has no animation, and is the same at any time');
    }
    return {
      ...{ instances, cameras, lights, triangles, points, curves, voxels },
      meshes: [...this.meshes.values()],
      bounds: orOrigin(this.bounds),
      exactBounds: orOrigin(this.exactBounds),
      description: {
        ...description,
        scenes: description.scenes.map(shownName),
        animations: description.animations.map((animation) => ({ ...animation, name: shownName(animation.name) })),
      },
    };
  }

  private checkRoomFor(placements: Placement[]): void {
    checkLimit(this.instances.length + placements.length, LIMITS.instances, 'objects or more');
  }

  /** Whether the object could be placed. */
  private place(id: string, file: MeshFile, materials: string[], { transform, bounds, exactBounds }: Placed): boolean {
    if (![transform, exactBounds.min, exactBounds.max].every((values) => values.every(isCoordinate))) {
      const text = 'left out, since its transform is not a number or out of range';
      this.context.report.add('ignored', { type: 'object', name: id }, text);
      return false;
    }
    if (bounds) joinBounds(this.bounds, bounds);
    joinBounds(this.exactBounds, exactBounds);
    this.meshes.set(file.id, file);
    this.instances.push({ id, mesh: file.id, materials, transform });
    return true;
  }

  private strandMaterial({ plain, hairFactors = {}, isHair }: StrandLook, hasColors: boolean): string {
    if (!isHair) return plain ?? this.defaultMaterial(hasColors);
    const request = hairMaterial(hairFactors, hasColors);
    const key = JSON.stringify(request);
    const id = this.hairMaterials.get(key) ?? this.addMaterial(request);
    this.hairMaterials.set(key, id);
    return id;
  }

  private readonly tangentUvs = (materials: string[]) => {
    const choose = this.context.choices.beforeLayers ? earlyTangentUvsOf : tangentUvsOf;
    return choose(new Map(materials.map((id) => [id, this.library.get(id)])));
  };

  private noteOn(name: string): Note {
    return (kind, text) => this.context.report.add(kind, { type: 'mesh', name }, text);
  }
}
