// A checkpoint's key must stay the same in every later release. So it holds values and no names, ids or paths, and a
// field that is added later goes at the end of its list here, as `undefined` while it has its default.
import { createHash } from 'node:crypto';
import type { Camera } from '../document/camera';
import type { Material, TextureSlot } from '../document/material';
import type { CachedFile, Environment, Instance, Scene } from '../document/scene';
import type { View } from './addon';

export type KeyedScene = Pick<Scene, 'meshes' | 'textures' | 'materials' | 'instances'>;

const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** The defined values, each with its place. The type makes the compiler ask about every new field of `T`. */
function numbered<T>(fields: Record<keyof T, unknown>): unknown[] {
  return Object.values(fields).flatMap((value, place) => (value === undefined ? [] : [[place, value]]));
}

function slotValues(slot: TextureSlot | undefined, files: Map<string, string>): unknown[] | undefined {
  if (!slot) return undefined;
  const { texture, colorSpace, channel, invert, uvSet, transform, wrapU, wrapV, nearest } = slot;
  const image = files.get(texture);
  return numbered<TextureSlot>({
    texture: image,
    colorSpace,
    channel,
    invert,
    uvSet,
    transform,
    wrapU,
    wrapV,
    nearest,
  });
}

function materialValues(material: Material, files: Map<string, string>): unknown[] {
  const { baseColor, opacity, alphaMode, alphaCutoff, metallic, roughness, normalScale, emission } = material;
  const { specular, specularColor, ior, doubleSided, textures: slots } = material;
  const textures = numbered<Material['textures']>({
    baseColor: slotValues(slots.baseColor, files),
    opacity: slotValues(slots.opacity, files),
    metallic: slotValues(slots.metallic, files),
    roughness: slotValues(slots.roughness, files),
    normal: slotValues(slots.normal, files),
    emissive: slotValues(slots.emissive, files),
    specular: slotValues(slots.specular, files),
    specularColor: slotValues(slots.specularColor, files),
  });
  return numbered<Material>({
    ...{ id: undefined, name: undefined, baseColor, opacity, alphaMode, alphaCutoff, metallic, roughness },
    ...{ normalScale, emission, specular, specularColor, ior, doubleSided, textures },
  });
}

function sceneDigest(scene: KeyedScene, identify: (file: CachedFile) => string): string {
  const [meshes, textures] = [scene.meshes, scene.textures].map(
    (files) => new Map(files.map((file) => [file.id, identify(file)])),
  );
  const looks = new Map(scene.materials.map((material) => [material.id, digest(materialValues(material, textures))]));
  const hash = createHash('sha256');
  for (const { mesh, materials: ids, transform } of scene.instances) {
    const materials = ids.map((id) => looks.get(id));
    hash.update(JSON.stringify(numbered<Instance>({ id: undefined, mesh: meshes.get(mesh), materials, transform })));
  }
  return hash.digest('hex');
}

function viewValues(view: View): unknown[] {
  const { width, height, bounces, seed, reference, output, background } = view;
  const { position, target, up, fovDegrees, orthographicHeight } = view.camera;
  const camera = numbered<Camera>({ position, target, up, fovDegrees, orthographicHeight });
  return numbered<View>({
    ...{ camera, width, height, bounces, seed, reference, output, background },
    roomForPixels: undefined,
  });
}

/**
 * Stands for all that decides the film. A cached file's id is quick but changes with the importer's version, so a key
 * that is to outlast this release must `identify` files by their content.
 */
export function checkpointKey(
  scene: KeyedScene | null,
  { map, color }: Environment,
  view: View,
  identify: (file: CachedFile) => string = ({ id }) => id,
): string {
  const light = numbered<Environment>({ map: map && identify(map), color });
  return digest([scene && sceneDigest(scene, identify), light, viewValues(view)]);
}
