// A checkpoint's key must stay the same in every later release. So it holds values and no names, ids or paths, and a
// field that is added later goes at the end of its list here, as `undefined` while it has its default.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Camera } from '../document/camera';
import type { AreaLight, DirectionalLight, Light, SpotLight } from '../document/light';
import {
  LAYER_DEFAULTS,
  type Material,
  type MaterialLayers,
  type TextureRole,
  type TextureSlot,
} from '../document/material';
import { DEFAULT_POINT_STYLE, NEIGHBOURS, type CloudInfo, type PointStyle } from '../document/points';
import type { CachedFile, Environment, Instance, MeshFile, Scene, Sky } from '../document/scene';
import type { Fog, Ground, View } from './addon';

export type KeyedScene = Pick<Scene, 'meshes' | 'textures' | 'materials' | 'instances' | 'lights' | 'pointStyle'>;

export const digest = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** The defined values, each with its place. The type makes the compiler ask about every new field of `T`. */
function numbered<T>(fields: Record<keyof T, unknown>): unknown[] {
  return Object.values(fields).flatMap((value, place) => (value === undefined ? [] : [[place, value]]));
}

const unless = (usual: unknown, value: unknown): unknown => (isDeepStrictEqual(value, usual) ? undefined : value);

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
  const slot = (role: TextureRole): unknown => slotValues(slots[role], files);
  const layer = (name: keyof MaterialLayers): unknown => unless(LAYER_DEFAULTS[name], material[name]);
  const textures = numbered<Material['textures']>({
    baseColor: slot('baseColor'),
    opacity: slot('opacity'),
    metallic: slot('metallic'),
    roughness: slot('roughness'),
    normal: slot('normal'),
    emissive: slot('emissive'),
    specular: slot('specular'),
    specularColor: slot('specularColor'),
    transmission: slot('transmission'),
    diffuseTransmission: slot('diffuseTransmission'),
    diffuseTransmissionColor: slot('diffuseTransmissionColor'),
    clearcoat: slot('clearcoat'),
    clearcoatRoughness: slot('clearcoatRoughness'),
    clearcoatNormal: slot('clearcoatNormal'),
    sheenColor: slot('sheenColor'),
    sheenRoughness: slot('sheenRoughness'),
    iridescence: slot('iridescence'),
    iridescenceThickness: slot('iridescenceThickness'),
    anisotropy: slot('anisotropy'),
    bump: slot('bump'),
  });
  return numbered<Material>({
    ...{ id: undefined, name: undefined, baseColor, opacity, alphaMode, alphaCutoff, metallic, roughness },
    ...{ normalScale, emission, specular, specularColor, ior, doubleSided, textures },
    transmission: layer('transmission'),
    solid: layer('solid'),
    absorption: layer('absorption'),
    dispersion: layer('dispersion'),
    diffuseTransmission: layer('diffuseTransmission'),
    diffuseTransmissionColor: layer('diffuseTransmissionColor'),
    clearcoat: layer('clearcoat'),
    clearcoatRoughness: layer('clearcoatRoughness'),
    clearcoatNormalScale: layer('clearcoatNormalScale'),
    sheenColor: layer('sheenColor'),
    sheenRoughness: layer('sheenRoughness'),
    iridescence: layer('iridescence'),
    iridescenceIor: layer('iridescenceIor'),
    iridescenceThickness: layer('iridescenceThickness'),
    anisotropy: layer('anisotropy'),
    anisotropyRotation: layer('anisotropyRotation'),
    bumpScale: layer('bumpScale'),
    unlit: layer('unlit'),
    triplanar: unless(false, material.triplanar),
    subsurface: layer('subsurface'),
    subsurfaceColor: layer('subsurfaceColor'),
    subsurfaceRadius: layer('subsurfaceRadius'),
    scatterAnisotropy: layer('scatterAnisotropy'),
    hair: layer('hair'),
    melanin: layer('melanin'),
    melaninRedness: layer('melaninRedness'),
    radialRoughness: layer('radialRoughness'),
    cuticleTilt: layer('cuticleTilt'),
    density: layer('density'),
    glow: layer('glow'),
    temperature: layer('temperature'),
  });
}

type LightFields = Partial<Record<keyof SpotLight | keyof DirectionalLight | keyof AreaLight, unknown>>;

function lightValues(light: Light): unknown[] {
  const { type, color, intensity, position, direction, radius, angularRadius }: LightFields = light;
  const { innerAngle, outerAngle, up, width, height }: LightFields = light;
  return numbered<LightFields>({
    ...{ id: undefined, name: undefined, type, color, intensity, position, direction, radius, angularRadius },
    ...{ innerAngle, outerAngle, up, width, height },
  });
}

/** What shapes a cloud besides its file. */
function cloudValues({ neighbours = NEIGHBOURS.usual }: CloudInfo, style = DEFAULT_POINT_STYLE): unknown[] {
  const { shape, size, colorBy, showOutliers } = style;
  return [neighbours, numbered<PointStyle>({ shape, size, colorBy, showOutliers })];
}

/** All else about strands and volumes is in their files. */
function meshValues(mesh: MeshFile, style: PointStyle | undefined, identify: (file: CachedFile) => string): unknown {
  const { id, cloud, strands, poses } = mesh;
  const content = identify(mesh);
  if (cloud) return [content, ...cloudValues(cloud, style)];
  if (poses) return { content, poses: poses.map((file) => identify({ id, file })) };
  const widthScale = unless(1, strands?.widthScale);
  return widthScale === undefined ? content : { content, widthScale };
}

function sceneDigest(scene: KeyedScene, identify: (file: CachedFile) => string): string {
  const meshes = new Map(scene.meshes.map((mesh) => [mesh.id, meshValues(mesh, scene.pointStyle, identify)]));
  const textures = new Map(scene.textures.map((file) => [file.id, identify(file)]));
  const looks = new Map(scene.materials.map((material) => [material.id, digest(materialValues(material, textures))]));
  const hash = createHash('sha256');
  for (const { mesh, materials: ids, transform, motion } of scene.instances) {
    const materials = ids.map((id) => looks.get(id));
    const values = numbered<Instance>({ id: undefined, mesh: meshes.get(mesh), materials, transform, motion });
    hash.update(JSON.stringify(values));
  }
  for (const light of scene.lights ?? []) hash.update(JSON.stringify({ light: lightValues(light) }));
  return hash.digest('hex');
}

function fogValues({ bottom, top, density, color, anisotropy }: Fog): unknown[] {
  return numbered<Fog>({ bottom, top, density, color, anisotropy });
}

function viewValues(view: View): unknown[] {
  const { width, height, bounces, seed, reference, output, background } = view;
  const { position, target, up, fovDegrees, orthographicHeight, apertureRadius, focusDistance } = view.camera;
  const camera = numbered<Camera>({
    ...{ position, target, up, fovDegrees, orthographicHeight },
    apertureRadius: unless(0, apertureRadius),
    focusDistance: apertureRadius ? focusDistance : undefined,
    shift: view.camera.shift,
  });
  const { pixelFilter, ground, fireflyClamp, noiseTarget }: Partial<View> = reference ? {} : view;
  return numbered<View>({
    ...{ camera, width, height, bounces, seed, reference, output, background },
    roomForPixels: undefined,
    pixelFilter: unless('tent', pixelFilter),
    ground:
      ground && numbered<Ground>({ height: ground.height, reflection: ground.reflection, roughness: ground.roughness }),
    fireflyClamp: unless(0, fireflyClamp),
    noiseTarget: unless(0, noiseTarget),
    previewFilter: undefined,
    cameraMotion: view.cameraMotion?.map((key) => [key.position, key.target, key.up]),
    fog: view.fog && fogValues(view.fog),
    sharp: unless(false, view.sharp),
  });
}

function skyValues({ elevationDegrees, azimuthDegrees, haze }: Sky): unknown[] {
  return numbered<Sky>({ elevationDegrees, azimuthDegrees, haze });
}

/** What stands for the scene, for its environment and for the view. */
export function keyParts(
  scene: KeyedScene | null,
  { map, color, sky, rotationDegrees }: Environment,
  view: View,
  identify: (file: CachedFile) => string,
): unknown[] {
  const light = numbered<Environment>({
    map: map && identify(map),
    color,
    sky: sky && skyValues(sky),
    rotationDegrees: unless(0, rotationDegrees),
  });
  return [scene && sceneDigest(scene, identify), light, viewValues(view)];
}

/**
 * Stands for all that decides the film. A cached file's id is quick but changes with the importer's version, so a key
 * that is to outlast this release must `identify` files by their content.
 */
export function checkpointKey(
  scene: KeyedScene | null,
  environment: Environment,
  view: View,
  identify: (file: CachedFile) => string = ({ id }) => id,
): string {
  return digest(keyParts(scene, environment, view, identify));
}
