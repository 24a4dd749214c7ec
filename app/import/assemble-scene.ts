import { basename } from 'node:path';
import { multiply, transformDirection, transformPoint, translation } from '../document/affine';
import { boundsCenter, boundsSize, emptyBounds, joinBounds, transformBounds } from '../document/bounds';
import type { Camera } from '../document/camera';
import { counted } from '../document/counted';
import { orbitTarget } from '../document/framing';
import { MAX_LIGHTS, movedLight } from '../document/light';
import type { Material } from '../document/material';
import { targetDistance } from '../document/lens';
import type { ImportSource, ModelInfo, Sourced } from '../document/model';
import { NEIGHBOURS } from '../document/points';
import type { ReportEntry } from '../document/report';
import type { CachedFile, MeshFile, Scene } from '../document/scene';
import { fileToScene } from '../document/scene-space';
import { UNITS } from '../document/units';
import type { Affine, Bounds, Vec3 } from '../document/vector';
import { add, normalize, scale, subtract } from '../document/vector-math';
import { guessUnit, guessUpAxis } from './guess-frame';
import type { ImportedModel, PlacedCamera } from './imported-model';
import { SiblingNames } from './names';
import { recenteringOrigin } from './recentering';
import { warningsOf } from './report';
import { shownName } from './wording';

/** Between a model and those that it stands beside, as a share of the wider. */
const GAP = 0.1;

export interface SceneMember {
  source: ImportSource;
  model: ImportedModel;
}

function decide<T>(chosen: T | undefined, stated: T | undefined, guessed: T): Sourced<T> {
  if (chosen !== undefined) return { value: chosen, from: 'user' };
  return stated === undefined ? { value: guessed, from: 'guess' } : { value: stated, from: 'file' };
}

/** Files of one format that stand where they were saved are taken for parts of one assembly, and share a guess. */
function infoOf({ source, model }: SceneMember, members: SceneMember[]): Omit<ModelInfo, 'bounds' | 'idPrefix'> {
  const { path, format, triangles, points, curves, voxels, sideFiles } = model;
  const { upAxis, metresPerUnit, ...contents } = model.description;
  const bounds = structuredClone(model.bounds);
  const parts = source.beside ? [] : members.filter((other) => other.model.format === format && !other.source.beside);
  for (const part of parts) joinBounds(bounds, part.model.bounds);
  return {
    ...{ path, format, triangles, sideFiles, ...contents },
    ...(points > 0 && { points }),
    ...(curves > 0 && { curves }),
    ...(voxels > 0 && { voxels }),
    members: model.members,
    upAxis: decide(source.upAxis, upAxis, guessUpAxis(format, bounds)),
    metresPerUnit: decide(source.unit && UNITS[source.unit], metresPerUnit, guessUnit(format, bounds)),
  };
}

/** What moves `own` to the right of `others`, onto their floor. */
function stepAside(own: Bounds, others: Bounds): Vec3 {
  const gap = GAP * Math.max(boundsSize(own)[0], boundsSize(others)[0]);
  return [others.max[0] + gap - own.min[0], others.min[1] - own.min[1], boundsCenter(others)[2] - boundsCenter(own)[2]];
}

function cameraOf(
  { transform, fovDegrees, orthographicHeight }: PlacedCamera,
  toScene: Affine,
  unit: number,
  bounds: Bounds,
) {
  const pose = multiply(toScene, transform);
  const position = transformPoint(pose, [0, 0, 0]);
  const target = orbitTarget(position, normalize(transformDirection(pose, [0, 0, -1])), bounds);
  const camera: Camera = { position, target, up: normalize(transformDirection(pose, [0, 1, 0])), fovDegrees };
  return orthographicHeight === undefined ? camera : { ...camera, orthographicHeight: orthographicHeight * unit };
}

/** Each key's target is as far away as the camera's own, so that the focus holds. */
function cameraKeysOf(placed: PlacedCamera, toScene: Affine, unit: number, bounds: Bounds): Camera[] | null {
  if (!placed.motion) return null;
  const distance = targetDistance(cameraOf(placed, toScene, unit, bounds));
  return placed.motion.map((transform) => {
    const key = cameraOf({ ...placed, transform }, toScene, unit, bounds);
    return { ...key, target: add(key.position, scale(normalize(subtract(key.target, key.position)), distance)) };
  });
}

/** A solid absorbs and scatters as much from side to side in any unit. */
function materialInMetres(material: Material, unit: number): Material {
  const { absorption, subsurfaceRadius } = material;
  return {
    ...material,
    ...(absorption && { absorption: scale(absorption, 1 / unit) }),
    ...(subsurfaceRadius && { subsurfaceRadius: scale(subsurfaceRadius, unit) }),
  };
}

/** The models' own entries, and one for each model that has lights past the scene's limit. */
function reportOf(members: SceneMember[]): ReportEntry[] {
  const text = `some or all of its lights are left out, since a scene holds ${counted(MAX_LIGHTS, 'light')}`;
  let lights = 0;
  return members.flatMap(({ model }, index) => {
    const entries = [...model.report];
    lights += model.lights.length;
    if (lights > MAX_LIGHTS && model.lights.length > 0) {
      entries.push({ kind: 'ignored', subject: { type: 'file', name: shownName(basename(model.path)) }, text });
    }
    return entries.map((entry) => ({ ...entry, model: index }));
  });
}

/** The meshes that `change` has something for get that, and `ending` on their ids. */
function withVariants(
  model: ImportedModel,
  ending: string,
  change: (mesh: MeshFile) => Partial<MeshFile> | undefined,
): ImportedModel {
  const changed = new Set(model.meshes.filter(change).map(({ id }) => id));
  const idOf = (id: string): string => (changed.has(id) ? `${id}-${ending}` : id);
  return {
    ...model,
    meshes: model.meshes.map((mesh) => ({ ...mesh, id: idOf(mesh.id), ...change(mesh) })),
    instances: model.instances.map((instance) => ({ ...instance, mesh: idOf(instance.mesh) })),
  };
}

/** With another count of neighbours, a cloud is another mesh to the tracer, though its file is the same. */
function withNeighbours({ source, model }: SceneMember): SceneMember {
  const { neighbours = NEIGHBOURS.usual } = source;
  if (neighbours === NEIGHBOURS.usual) return { source, model };
  return {
    source,
    model: withVariants(model, `k${neighbours}`, ({ cloud }) => cloud && { cloud: { ...cloud, neighbours } }),
  };
}

/** So are strands of another width. */
function withStrandWidth({ source, model }: SceneMember): SceneMember {
  const { strandWidth: widthScale = 1 } = source;
  if (widthScale === 1) return { source, model };
  return {
    source,
    model: withVariants(model, `w${widthScale}`, ({ strands }) => strands && { strands: { ...strands, widthScale } }),
  };
}

const distinct = <File extends CachedFile>(files: File[]): File[] => [
  ...new Map(files.map((file) => [file.id, file])).values(),
];

/** Puts models into one recentred, Y-up scene in metres. The ids of all but the first start with "[file name]/". */
export function assembleScene(given: SceneMember[]): Scene {
  const members = given.map(withNeighbours).map(withStrandWidth);
  const models = members.map((member) => infoOf(member, members));
  const frames = models.map((info) => ({ upAxis: info.upAxis.value, metresPerUnit: info.metresPerUnit.value }));
  const world = emptyBounds();
  const toWorld = members.map(({ source, model }, index) => {
    const upright = fileToScene({ ...frames[index], origin: [0, 0, 0] });
    const step: Vec3 =
      source.beside && index > 0 ? stepAside(transformBounds(upright, model.bounds), world) : [0, 0, 0];
    const transform = multiply(translation(step), upright);
    joinBounds(world, transformBounds(transform, model.bounds));
    return transform;
  });
  const origin = recenteringOrigin(world);
  const recenter = translation(scale(origin, -1));
  const bounds = transformBounds(recenter, world);
  const names = new SiblingNames();
  const newPrefix = (path: string): string => {
    const prefix = `[${names.idOf(basename(path))}]/`;
    return members.some(({ source }) => source.idPrefix === prefix) ? newPrefix(path) : prefix;
  };
  const placed = members.map(({ source, model }, index) => {
    const prefix = source.idPrefix ?? (index === 0 ? '' : newPrefix(model.path));
    const toScene = multiply(recenter, toWorld[index]);
    const unit = frames[index].metresPerUnit;
    return {
      info: { ...models[index], bounds: transformBounds(toScene, model.bounds), idPrefix: prefix },
      materials: model.materials.map((material) => ({ ...materialInMetres(material, unit), id: prefix + material.id })),
      instances: model.instances.map(({ id, mesh, materials, transform, motion }) => ({
        id: prefix + id,
        mesh,
        materials: prefix ? materials.map((material) => prefix + material) : materials,
        transform: multiply(toScene, transform),
        ...(motion && { motion: motion.map((key) => multiply(toScene, key)) }),
      })),
      cameras: model.cameras.map((camera) => cameraOf(camera, toScene, unit, bounds)),
      cameraMotions: model.cameras.map((camera) => cameraKeysOf(camera, toScene, unit, bounds)),
      lights: model.lights.map((light) => ({ ...movedLight(light, toScene, unit), id: prefix + light.id })),
    };
  });
  const lights = placed.flatMap((member) => member.lights).slice(0, MAX_LIGHTS);
  const report = reportOf(members);
  const voxels = members.reduce((sum, { model }) => sum + model.voxels, 0);
  const cameraMotions = placed.flatMap((member) => member.cameraMotions);
  const shutterSeconds = Math.max(...members.map(({ source }) => source.shutterSeconds ?? 0));
  return {
    source: models[0].path,
    models: placed.map(({ info }) => info),
    meshes: distinct(members.flatMap(({ model }) => model.meshes)),
    textures: distinct(members.flatMap(({ model }) => model.textures)),
    materials: placed.flatMap(({ materials }) => materials),
    instances: placed.flatMap(({ instances }) => instances),
    ...(lights.length > 0 && { lights }),
    cameras: placed.flatMap(({ cameras }) => cameras),
    cameraNames: members.flatMap(({ model }) => model.cameras.map(({ name }) => shownName(name))),
    ...(cameraMotions.some(Boolean) && { cameraMotions }),
    ...(shutterSeconds > 0 && { shutterSeconds }),
    ...frames[0],
    origin,
    bounds,
    fileBounds: members[0].model.exactBounds,
    counts: {
      triangles: models.reduce((sum, { triangles }) => sum + triangles, 0),
      points: models.reduce((sum, { points = 0 }) => sum + points, 0),
      curves: models.reduce((sum, { curves = 0 }) => sum + curves, 0),
      ...(voxels > 0 && { voxels }),
    },
    report,
    warnings: warningsOf(report),
  };
}
