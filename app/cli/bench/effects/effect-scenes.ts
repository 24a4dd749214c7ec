// A scene for each effect, after the peer that it is compared with. `scale` multiplies their counts.
import { basename } from 'node:path';
import { compose, multiply, translation } from '../../../document/affine';
import { boundsCenter, boundsSize, transformBounds } from '../../../document/bounds';
import type { Camera } from '../../../document/camera';
import { counted } from '../../../document/counted';
import { presetNamed } from '../../../document/edits/presets';
import { frameBounds } from '../../../document/framing';
import type { Material } from '../../../document/material';
import { rotationAbout } from '../../../document/rotation';
import type { Instance, MeshFile, Scene } from '../../../document/scene';
import type { Affine, Vec3 } from '../../../document/vector';
import { scale as scaled } from '../../../document/vector-math';
import type { SceneContent } from '../../../engine/scene-sync';
import { strandFile } from '../../../import/cache-layout';
import { megabytes } from '../../figures';
import { makeScanMesh, type ScanMesh } from '../scan-mesh';
import { material, store, writeMesh, type Triangles } from '../scene-parts';
import { writeCloud } from './cloud-file';
import { FUR_SEGMENTS, growFur, STRANDS_PER_CLUMP } from './fur';

export interface EffectScene {
  /** Also that of its picture. */
  name: string;
  holds: string;
  scene: SceneContent;
  camera: Camera;
  /** It is traced under the memory budget. */
  isTight?: boolean;
}

export interface SceneRequest {
  folder: string;
  scale: number;
  aspect: number;
  /** In place of the generated one. */
  scan?: Scene;
  signal: AbortSignal;
}

export const EFFECTS = ['hair', 'motion', 'subsurface', 'volume'] as const;
export type Effect = (typeof EFFECTS)[number];

const STRANDS = 1_000_000;
const TRIANGLES = 1_000_000;
const GRID_BYTES = 2 * 2 ** 30;
/** So the ring is as large as a head, and so is a scan that takes its place. */
const [RING_UNIT, HEAD_METRES] = [0.1, 0.28];
/** While the shutter is open, a ripple passes and the ring turns. Each moves it by up to 15 triangles of a million. */
const RIPPLE = { height: 0.06, radiansPerUnit: 4, travel: 1.4 };
const TURN_DEGREES = 4;
const SHUTTER_TIMES = [-0.5, 0, 0.5];

const enlargement = (factor: number): Affine => compose([0, 0, 0], [0, 0, 0, 1], [factor, factor, factor]);
const lensAt = (position: Vec3, target: Vec3): Camera => ({ position, target, up: [0, 1, 0], fovDegrees: 35 });
const RING_PLACE = enlargement(RING_UNIT);
const RING_CAMERA = lensAt([0, 0.17, 0.19], [0, 0, 0.05]);
const FUR_CAMERA = lensAt([0, 0.2, 0.22], [0, 0, 0.05]);
const CLOUD_CAMERA = lensAt([0.15, 0.25, 1.65], [0, -0.1, 0]);

const preset = (name: string): Material => material(name, presetNamed(name).values);

function contentOf(...parts: [MeshFile, Material, Pick<Instance, 'transform' | 'motion'>][]): SceneContent {
  return {
    meshes: parts.map(([mesh]) => mesh),
    textures: [],
    materials: parts.map(([, look]) => look),
    instances: parts.map(([{ id }, look, place]) => ({ id, mesh: id, materials: [look.id], ...place })),
  };
}

const writeRing = (folder: string, id: string, { positions, normals, indices }: Triangles): Promise<MeshFile> =>
  writeMesh(folder, id, { positions, normals, indices });

async function hair({ folder, scale }: SceneRequest): Promise<EffectScene[]> {
  const count = Math.ceil(scale * STRANDS);
  const body = makeScanMesh((2 * count) / STRANDS_PER_CLUMP);
  const file = await store(folder, 'fur', strandFile({ points: growFur(body, count, 1 / Math.sqrt(scale)) }));
  const place = { transform: RING_PLACE };
  const scene = contentOf(
    [{ ...file, strands: { count, segments: count * FUR_SEGMENTS } }, preset('Blond hair'), place],
    [await writeRing(folder, 'body', body), material('hide', { baseColor: [0.2, 0.1, 0.06] }), place],
  );
  return [
    { name: 'hair', holds: `${counted(count, 'strand')} of ${FUR_SEGMENTS} segments`, scene, camera: FUR_CAMERA },
  ];
}

function rippled(mesh: ScanMesh, time: number): ScanMesh {
  const { height, radiansPerUnit, travel } = RIPPLE;
  const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()];
  for (let at = 0; at < positions.length; at += 3) {
    const phase = radiansPerUnit * positions[at] + travel * time;
    positions[at + 1] += height * Math.sin(phase);
    normals[at] -= normals[at + 1] * height * radiansPerUnit * Math.cos(phase);
    const length = Math.hypot(normals[at], normals[at + 1], normals[at + 2]);
    for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length;
  }
  return { ...mesh, positions, normals };
}

async function motion({ folder, scale }: SceneRequest): Promise<EffectScene[]> {
  const ring = makeScanMesh(scale * TRIANGLES);
  const poses = await Promise.all(SHUTTER_TIMES.map((time) => writeRing(folder, `pose ${time}`, rippled(ring, time))));
  const middle = poses[SHUTTER_TIMES.indexOf(0)];
  const deforming = { id: 'deforming', file: middle.file, poses: poses.map(({ file }) => file) };
  const turn = SHUTTER_TIMES.map((time) => multiply(rotationAbout([0, 1, 0], time * TURN_DEGREES), RING_PLACE));
  const look = preset('Glossy ABS');
  const shot = { holds: counted(ring.indices.length / 3, 'triangle'), camera: RING_CAMERA };
  return [
    { ...shot, name: 'still', scene: contentOf([middle, look, { transform: RING_PLACE }]) },
    { ...shot, name: 'motion', scene: contentOf([deforming, look, { transform: RING_PLACE, motion: turn }]) },
  ];
}

type Dresser = (look: Material) => Omit<EffectScene, 'name'>;

async function generatedScan({ folder, scale }: SceneRequest): Promise<Dresser> {
  const ring = makeScanMesh(scale * TRIANGLES);
  const mesh = await writeRing(folder, 'scan', ring);
  const holds = counted(ring.indices.length / 3, 'triangle');
  return (look) => ({ holds, scene: contentOf([mesh, look, { transform: RING_PLACE }]), camera: RING_CAMERA });
}

function givenScan({ source, counts, bounds, meshes, instances }: Scene, aspect: number): Dresser {
  const centring = translation(scaled(boundsCenter(bounds), -1));
  const place = multiply(enlargement(HEAD_METRES / Math.max(...boundsSize(bounds))), centring);
  return (look) => {
    const dressed = instances.map((instance) => ({
      ...instance,
      materials: instance.materials.map(() => look.id),
      transform: multiply(place, instance.transform),
    }));
    return {
      holds: `${basename(source)}, ${counted(counts.triangles, 'triangle')}`,
      scene: { meshes, textures: [], materials: [look], instances: dressed },
      camera: frameBounds(transformBounds(place, bounds), aspect),
    };
  };
}

async function subsurface(request: SceneRequest): Promise<EffectScene[]> {
  const dressedIn = request.scan ? givenScan(request.scan, request.aspect) : await generatedScan(request);
  const skin = preset('Skin');
  return [
    { name: 'matte', ...dressedIn({ ...skin, subsurface: 0 }) },
    { name: 'subsurface', ...dressedIn(skin) },
  ];
}

async function volume({ folder, scale, signal }: SceneRequest): Promise<EffectScene[]> {
  const { mesh, transform, bytes } = await writeCloud(folder, scale * GRID_BYTES, signal);
  const scene = contentOf([mesh, preset('Cloud'), { transform }]);
  const shot = { holds: `a grid of ${megabytes(bytes).toLocaleString('en')} MB`, scene, camera: CLOUD_CAMERA };
  return [
    { ...shot, name: 'volume-unlimited' },
    { ...shot, name: 'volume', isTight: true },
  ];
}

export const EFFECT_SCENES: Record<Effect, (request: SceneRequest) => Promise<EffectScene[]>> = {
  hair,
  motion,
  subsurface,
  volume,
};
