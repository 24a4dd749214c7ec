import { TextureInfo, type Material as SourceMaterial } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Material, TextureRole, TextureSlot, WrapMode } from '../../document/material';
import type { CachedFile } from '../../document/scene';
import { quote } from '../warnings';
import { materialModel } from './material-model';
import type { TextureLoader } from './textures';

export interface GltfMaterial {
  material: Material;
  textures: CachedFile[];
  /** The numbers of the TEXCOORD attributes that become our first and, if there is one, second UV set. */
  uvSets: number[];
}

const transformOf = (info: TextureInfo) => info.getExtension<Transform>('KHR_texture_transform');
const texCoordOf = (info: TextureInfo): number => transformOf(info)?.getTexCoord() ?? info.getTexCoord();

function wrapMode(mode: number): WrapMode {
  if (mode === TextureInfo.WrapMode.CLAMP_TO_EDGE) return 'clamp';
  return mode === TextureInfo.WrapMode.MIRRORED_REPEAT ? 'mirror' : 'repeat';
}

/** Scale, then a rotation that is counter-clockwise with v running down, then offset. */
function uvTransform(info: TextureInfo): TextureSlot['transform'] {
  const transform = transformOf(info);
  if (!transform) return [1, 0, 0, 0, 1, 0];
  const [offsetU, offsetV] = transform.getOffset();
  const [scaleU, scaleV] = transform.getScale();
  const [cos, sin] = [Math.cos(transform.getRotation()), Math.sin(transform.getRotation())];
  return [cos * scaleU, sin * scaleV, offsetU, -sin * scaleU, cos * scaleV, offsetV];
}

/** The first two sets that are read. Set 0 is kept where there is room, textured or not. */
function chooseUvSets(read: number[]): number[] {
  const sets = new Set(read);
  if (sets.size < 2) sets.add(0);
  return [...sets].slice(0, 2).sort((a, b) => a - b);
}

/** A texture that cannot be read leaves its slot empty. */
export async function readMaterial(
  source: SourceMaterial,
  { id, name }: Pick<Material, 'id' | 'name'>,
  loader: TextureLoader,
  warn: (text: string) => void,
): Promise<GltfMaterial> {
  const { factors, uses } = materialModel(source);
  const filled = Object.entries(uses).flatMap(([role, { texture, info, ...use }]) =>
    texture && info ? [{ role: role as TextureRole, texture, info, ...use }] : [],
  );
  const uvSets = chooseUvSets(filled.map(({ info }) => texCoordOf(info)));
  const material: Material = { id, name, ...factors, textures: {} };
  const textures: CachedFile[] = [];
  for (const { role, texture, info, colorSpace, ...use } of filled) {
    const uvSet = uvSets.indexOf(texCoordOf(info));
    if (uvSet < 0) {
      warn(`Material ${quote(name)}: the ${role} texture is left out, since it needs a third UV set.`);
      continue;
    }
    const { channel = 0, invert = false, alphaIsCoverage = false, alphaScale = 1 } = use;
    const file = await loader.load(texture, { colorSpace, alphaIsCoverage, alphaScale });
    // The factor alone would make the whole surface glow, where the texture lit only a few spots.
    if (!file && role === 'emissive') material.emission = [0, 0, 0];
    if (!file) continue;
    textures.push(file);
    material.textures[role] = {
      texture: file.id,
      colorSpace,
      channel,
      invert,
      uvSet: uvSet === 0 ? 0 : 1,
      transform: uvTransform(info),
      wrapU: wrapMode(info.getWrapS()),
      wrapV: wrapMode(info.getWrapT()),
      nearest: info.getMagFilter() === TextureInfo.MagFilter.NEAREST,
    };
  }
  return { material, textures, uvSets };
}
