// What an animation can change, named by JSON pointers as KHR_animation_pointer names it.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Gltf, GltfNode } from './schema';

export interface AnimatedProperty {
  /** The numbers in a value, or null for any count. */
  size: number | null;
  isRotation: boolean;
  set: (value: number[]) => void;
}

const NODE_ROTATION = /^\/nodes\/\d+\/rotation$/;

const SIZES: [RegExp, AnimatedProperty['size']][] = [
  [/^\/nodes\/\d+\/(translation|scale)$/, 3],
  [NODE_ROTATION, 4],
  [/^\/(nodes|meshes)\/\d+\/weights$/, null],
  [/^\/nodes\/\d+\/(weights\/\d+|extensions\/KHR_node_visibility\/visible)$/, 1],
  [/^\/cameras\/\d+\/(perspective\/yfov|orthographic\/ymag)$/, 1],
  [/^\/materials\/.*\/(baseColor|diffuse)Factor$/, 4],
  [/^\/materials\/.*\/(emissive|specularColor|KHR_materials_pbrSpecularGlossiness\/specular)Factor$/, 3],
  [/^\/materials\/.*\/KHR_texture_transform\/(offset|scale)$/, 2],
  [/^\/materials\/.*\/(metallic|roughness|specular|glossiness)Factor$/, 1],
  [/^\/materials\/.*\/(alphaCutoff|emissiveStrength|ior|normalTexture\/scale|KHR_texture_transform\/rotation)$/, 1],
  [/^\/materials\/.*\/(attenuationColor|multiscatterColor(Factor)?|(diffuseTransmission|sheen)ColorFactor)$/, 3],
  [/^\/materials\/.*\/(transmission|diffuseTransmission|thickness|clearcoat(Roughness)?|sheenRoughness)Factor$/, 1],
  [/^\/materials\/.*\/(attenuationDistance|scatterAnisotropy|dispersion|clearcoatNormalTexture\/scale)$/, 1],
  [/^\/materials\/.*\/(iridescence(Factor|Ior|Thickness(Min|Max)imum)|anisotropy(Strength|Rotation))$/, 1],
  [/^\/extensions\/KHR_lights_punctual\/lights\/\d+\/color$/, 3],
  [/^\/extensions\/KHR_lights_punctual\/lights\/\d+\/(intensity|spot\/(inner|outer)ConeAngle)$/, 1],
];

type Json = Record<string, unknown>;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

/** The spec forbids a matrix on an animated node, but exporters write one, and other viewers take it apart. */
function splitMatrix(node: GltfNode): void {
  if (!node.matrix) return;
  const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  new Matrix4().fromArray(node.matrix).decompose(translation, rotation, scale);
  node.translation = translation.toArray();
  node.rotation = rotation.toArray();
  node.scale = scale.toArray();
  node.matrix = undefined;
}

/** Null if the pointer leads nowhere, or to something that has no bearing on our picture. */
export function animatedProperty(gltf: Gltf, pointer: string): AnimatedProperty | null {
  const known = SIZES.find(([pattern]) => pattern.test(pointer));
  if (!known) return null;
  const [, size] = known;
  const path = pointer.split('/').slice(1);
  const [key] = path.splice(-1);
  const owner = path.reduce<unknown>((at, step) => (isObject(at) && Object.hasOwn(at, step) ? at[step] : null), gltf);
  if (!isObject(owner) || (Array.isArray(owner) && !(key in owner))) return null;
  // KHR_materials_ior forbids animating the infinite index.
  if (key === 'ior' && owner.ior === 0) return null;
  const set = (value: number[]): void => {
    if (path[0] === 'nodes' && (size === 3 || size === 4)) splitMatrix(gltf.nodes[Number(path[1])]);
    if (key === 'visible') owner[key] = value[0] !== 0;
    else owner[key] = size === 1 ? value[0] : value;
  };
  return { size, isRotation: NODE_ROTATION.test(pointer), set };
}
