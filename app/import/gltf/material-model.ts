// What a glTF material means in our terms, before any image is read.
import type { Material as SourceMaterial, Texture, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, IOR, PBRSpecularGlossiness, Specular } from '@gltf-transform/extensions';
import type { Material, TextureRole, TextureSlot } from '../../document/material';
import type { Vec3 } from '../../document/vector';

/** One slot's use of a texture. Both are null where the material leaves the slot empty. */
export interface TextureUse extends Pick<TextureSlot, 'colorSpace'> {
  texture: Texture | null;
  info: TextureInfo | null;
  channel?: number;
  invert?: boolean;
  alphaIsCoverage?: boolean;
  alphaScale?: number;
}

export interface MaterialModel {
  factors: Omit<Material, 'id' | 'name' | 'textures'>;
  uses: Partial<Record<TextureRole, TextureUse>>;
}

const [GREEN, BLUE, ALPHA] = [1, 2, 3];
const DEFAULT_IOR = 1.5;
/** The reflectance at normal incidence that the default IOR gives. */
const DEFAULT_F0 = 0.04;
/** Stands in for the infinite IOR that KHR_materials_ior writes as 0. */
const MIRROR_IOR = 1000;
/** Keeps products of radiance within a float. */
const LARGEST_FACTOR = 1e12;
const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

const clamp = (value: number, max = 1): number => Math.min(Math.max(value, 0), max);
const color = ([r, g, b]: number[], factor = 1, max = 1): Vec3 => [
  clamp(r * factor, max),
  clamp(g * factor, max),
  clamp(b * factor, max),
];
const srgb = (texture: Texture | null, info: TextureInfo | null): TextureUse => ({ texture, info, colorSpace: 'srgb' });
const linear = (texture: Texture | null, info: TextureInfo | null, channel = 0): TextureUse => ({
  texture,
  info,
  channel,
  colorSpace: 'linear',
});

/** Opacity is the base colour's alpha, and shares its texture. */
function baseUses(source: SourceMaterial, base: TextureUse): MaterialModel['uses'] {
  if (source.getAlphaMode() === 'OPAQUE') return { baseColor: base };
  const covered = { ...base, alphaIsCoverage: true };
  return { baseColor: covered, opacity: { ...covered, channel: ALPHA } };
}

function metallicRoughness(source: SourceMaterial): MaterialModel {
  const specular = source.getExtension<Specular>('KHR_materials_specular');
  const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const ior = source.getExtension<IOR>('KHR_materials_ior')?.getIOR() ?? DEFAULT_IOR;
  const packed = [source.getMetallicRoughnessTexture(), source.getMetallicRoughnessTextureInfo()] as const;
  return {
    factors: {
      baseColor: color(source.getBaseColorFactor()),
      opacity: clamp(source.getAlpha()),
      alphaMode: ALPHA_MODES[source.getAlphaMode()],
      alphaCutoff: clamp(source.getAlphaCutoff(), LARGEST_FACTOR),
      metallic: clamp(source.getMetallicFactor()),
      roughness: clamp(source.getRoughnessFactor()),
      normalScale: source.getNormalScale(),
      emission: color(source.getEmissiveFactor(), strength, LARGEST_FACTOR),
      specular: clamp(specular?.getSpecularFactor() ?? 1),
      specularColor: color(specular?.getSpecularColorFactor() ?? [1, 1, 1], 1, LARGEST_FACTOR),
      ior: ior === 0 ? MIRROR_IOR : Math.min(Math.max(ior, 1), MIRROR_IOR),
      doubleSided: source.getDoubleSided(),
    },
    uses: {
      ...baseUses(source, srgb(source.getBaseColorTexture(), source.getBaseColorTextureInfo())),
      metallic: linear(...packed, BLUE),
      roughness: linear(...packed, GREEN),
      normal: linear(source.getNormalTexture(), source.getNormalTextureInfo()),
      emissive: srgb(source.getEmissiveTexture(), source.getEmissiveTextureInfo()),
      ...(specular && {
        specular: linear(specular.getSpecularTexture(), specular.getSpecularTextureInfo(), ALPHA),
        specularColor: srgb(specular.getSpecularColorTexture(), specular.getSpecularColorTextureInfo()),
      }),
    },
  };
}

/** The older model is a dielectric whose F0 is its specular colour, and whose roughness is one minus glossiness. */
function specularGlossiness(source: SourceMaterial, older: PBRSpecularGlossiness): MaterialModel {
  const { factors, uses } = metallicRoughness(source);
  const glossiness = clamp(older.getGlossinessFactor());
  const packed = {
    ...srgb(older.getSpecularGlossinessTexture(), older.getSpecularGlossinessTextureInfo()),
    alphaScale: glossiness,
  };
  return {
    factors: {
      ...factors,
      baseColor: color(older.getDiffuseFactor()),
      opacity: clamp(older.getDiffuseFactor()[ALPHA]),
      metallic: 0,
      roughness: packed.texture ? 1 : 1 - glossiness,
      specular: 1,
      specularColor: color(older.getSpecularFactor(), 1 / DEFAULT_F0, 1 / DEFAULT_F0),
      ior: DEFAULT_IOR,
    },
    uses: {
      ...baseUses(source, srgb(older.getDiffuseTexture(), older.getDiffuseTextureInfo())),
      roughness: { ...packed, channel: ALPHA, invert: true },
      specularColor: packed,
      normal: uses.normal,
      emissive: uses.emissive,
    },
  };
}

export function materialModel(source: SourceMaterial): MaterialModel {
  const older = source.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  return older ? specularGlossiness(source, older) : metallicRoughness(source);
}
