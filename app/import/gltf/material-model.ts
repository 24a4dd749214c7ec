// What the core of a glTF material means in our terms, before any image is read.
import type { Vec3 } from '../../document/vector';
import type { MaterialFactors } from '../material/material-request';
import type { GltfMaterial } from './schema';
import { ALPHA, BLUE, GREEN, type TextureUse, type TextureUses } from './texture-use';

export interface MaterialModel {
  factors: MaterialFactors;
  uses: TextureUses;
}

type SpecularGlossiness = NonNullable<NonNullable<GltfMaterial['extensions']>['KHR_materials_pbrSpecularGlossiness']>;

const WHITE = [1, 1, 1, 1];
const DEFAULT_IOR = 1.5;
/** The reflectance at normal incidence that the default IOR gives. */
const DEFAULT_F0 = 0.04;
/** Stands in for the infinite IOR that KHR_materials_ior writes as 0. */
const MIRROR_IOR = 1000;
const ALPHA_MODES = { OPAQUE: 'opaque', MASK: 'mask', BLEND: 'blend' } as const;

const saturate = (value: number): number => Math.min(Math.max(value, 0), 1);
const color = ([r, g, b]: number[], factor = 1): Vec3 => [r * factor, g * factor, b * factor];

/** Opacity is the base colour's alpha, and shares its texture. */
function baseUses({ alphaMode = 'OPAQUE' }: GltfMaterial, info: TextureUse['info']): TextureUses {
  if (alphaMode === 'OPAQUE') return { baseColor: { info } };
  const covered: TextureUse = { info, colorSpace: 'srgb', alphaIsCoverage: true };
  return { baseColor: covered, opacity: { ...covered, channel: ALPHA } };
}

function metallicRoughness(source: GltfMaterial): MaterialModel {
  const { pbrMetallicRoughness: pbr = {}, extensions = {} } = source;
  const { baseColorFactor = WHITE, metallicRoughnessTexture: packed } = pbr;
  const specular = extensions.KHR_materials_specular ?? {};
  const ior = extensions.KHR_materials_ior?.ior ?? DEFAULT_IOR;
  return {
    factors: {
      baseColor: color(baseColorFactor),
      opacity: baseColorFactor[ALPHA],
      alphaMode: ALPHA_MODES[source.alphaMode ?? 'OPAQUE'],
      alphaCutoff: source.alphaCutoff ?? 0.5,
      metallic: pbr.metallicFactor ?? 1,
      roughness: pbr.roughnessFactor ?? 1,
      normalScale: source.normalTexture?.scale ?? 1,
      emission: color(source.emissiveFactor ?? [0, 0, 0], extensions.KHR_materials_emissive_strength?.emissiveStrength),
      specular: specular.specularFactor ?? 1,
      specularColor: color(specular.specularColorFactor ?? WHITE),
      ior: ior === 0 ? MIRROR_IOR : ior,
      doubleSided: source.doubleSided ?? false,
    },
    uses: {
      ...baseUses(source, pbr.baseColorTexture),
      metallic: { info: packed, channel: BLUE },
      roughness: { info: packed, channel: GREEN },
      normal: { info: source.normalTexture },
      emissive: { info: source.emissiveTexture },
      specular: { info: specular.specularTexture, channel: ALPHA },
      specularColor: { info: specular.specularColorTexture },
    },
  };
}

/** The older model is a dielectric whose F0 is its specular colour, and whose roughness is one minus glossiness. */
function specularGlossiness(source: GltfMaterial, older: SpecularGlossiness): MaterialModel {
  const { factors, uses } = metallicRoughness(source);
  const { diffuseFactor = WHITE, specularFactor = WHITE, specularGlossinessTexture: info } = older;
  const glossiness = saturate(older.glossinessFactor ?? 1);
  const packed: TextureUse = { info, colorSpace: 'srgb', alphaScale: glossiness };
  return {
    factors: {
      ...factors,
      baseColor: color(diffuseFactor),
      opacity: diffuseFactor[ALPHA],
      metallic: 0,
      roughness: info ? 1 : 1 - glossiness,
      specular: 1,
      specularColor: color(specularFactor.map(saturate), 1 / DEFAULT_F0),
      ior: DEFAULT_IOR,
    },
    uses: {
      ...baseUses(source, older.diffuseTexture),
      roughness: { ...packed, channel: ALPHA, invert: true, fallback: { roughness: 1 - glossiness } },
      specularColor: packed,
      normal: uses.normal,
      emissive: uses.emissive,
    },
  };
}

export function materialModel(source: GltfMaterial): MaterialModel {
  const older = source.extensions?.KHR_materials_pbrSpecularGlossiness;
  return older ? specularGlossiness(source, older) : metallicRoughness(source);
}
