// A material's numbers in glTF's terms, before any texture is added.
import { LAYER_DEFAULTS, type Material } from '../../document/material';
import { materialLayers } from '../../import/gltf/material-layers';
import { materialModel } from '../../import/gltf/material-model';
import type { GltfMaterial } from '../../import/gltf/schema';
import { completeFactors } from '../../import/material/factors';
import type { MaterialFactors } from '../../import/material/material-request';
import { withStandIns } from './stand-ins';

type Extensions = NonNullable<GltfMaterial['extensions']>;

const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;
const DEFAULT_IOR = 1.5;
/** Relative. It is what a way through exp and log leaves, and far under a float's precision. */
const SAME = 1e-9;

/** `material` has its factors in range. The thickness only helps a rasteriser, and must not be zero. */
function volumeOf({ absorption = [0, 0, 0] }: MaterialFactors, thicknessFactor: number) {
  const most = Math.max(...absorption);
  if (most === 0) return { thicknessFactor };
  const attenuationColor = absorption.map((value) => Math.exp(-value / most));
  return { thicknessFactor, attenuationDistance: 1 / most, attenuationColor };
}

/** A layer is written if it shows, or has a texture. */
function extensionsOf(factors: MaterialFactors, maps: Material['textures'], thickness: number): Extensions {
  const all = { ...LAYER_DEFAULTS, ...factors };
  if (all.unlit) return { KHR_materials_unlit: {} };
  const emissiveStrength = Math.max(...all.emission);
  const isVolume = all.solid && all.transmission + all.diffuseTransmission > 0;
  const isSpecular = [all.specular, ...all.specularColor].some((value) => value !== 1);
  const [thinnest, thickest] = all.iridescenceThickness;
  const found: Extensions = {};
  if (emissiveStrength > 1) found.KHR_materials_emissive_strength = { emissiveStrength };
  if (all.ior !== DEFAULT_IOR) found.KHR_materials_ior = { ior: all.ior };
  if (isSpecular || maps.specular || maps.specularColor) {
    found.KHR_materials_specular = { specularFactor: all.specular, specularColorFactor: all.specularColor };
  }
  if (all.transmission > 0 || isVolume || maps.transmission) {
    found.KHR_materials_transmission = { transmissionFactor: all.transmission };
  }
  if (isVolume) found.KHR_materials_volume = volumeOf(factors, thickness);
  if (isVolume && all.subsurface > 0) {
    // Programs follow different drafts, which name the colour differently.
    const { subsurfaceColor: color, scatterAnisotropy } = all;
    found.KHR_materials_volume_scatter = {
      multiscatterColor: color,
      multiscatterColorFactor: color,
      scatterAnisotropy,
    };
  }
  if (isVolume && all.dispersion > 0) found.KHR_materials_dispersion = { dispersion: all.dispersion };
  if (all.diffuseTransmission > 0 || maps.diffuseTransmission || maps.diffuseTransmissionColor) {
    found.KHR_materials_diffuse_transmission = {
      diffuseTransmissionFactor: all.diffuseTransmission,
      diffuseTransmissionColorFactor: all.diffuseTransmissionColor,
    };
  }
  if (all.clearcoat > 0 || maps.clearcoat || maps.clearcoatRoughness || maps.clearcoatNormal) {
    found.KHR_materials_clearcoat = {
      clearcoatFactor: all.clearcoat,
      clearcoatRoughnessFactor: all.clearcoatRoughness,
    };
  }
  if (all.sheenColor.some(Boolean) || maps.sheenColor || maps.sheenRoughness) {
    found.KHR_materials_sheen = { sheenColorFactor: all.sheenColor, sheenRoughnessFactor: all.sheenRoughness };
  }
  if (all.iridescence > 0 || maps.iridescence || maps.iridescenceThickness) {
    found.KHR_materials_iridescence = {
      iridescenceFactor: all.iridescence,
      iridescenceIor: all.iridescenceIor,
      iridescenceThicknessMinimum: maps.iridescenceThickness && thinnest,
      iridescenceThicknessMaximum: thickest,
    };
  }
  if (all.anisotropy > 0 || maps.anisotropy) {
    found.KHR_materials_anisotropy = { anisotropyStrength: all.anisotropy, anisotropyRotation: all.anisotropyRotation };
  }
  return found;
}

export function standardFactors(material: Material, thickness: number): GltfMaterial {
  const factors = withStandIns(completeFactors(material));
  const { alphaMode, emission } = factors;
  const extensions = extensionsOf(factors, material.textures, thickness);
  const glows = !factors.unlit && emission.some(Boolean);
  return {
    name: material.name,
    pbrMetallicRoughness: {
      baseColorFactor: [...factors.baseColor, factors.opacity],
      metallicFactor: factors.metallic,
      roughnessFactor: factors.roughness,
    },
    ...(alphaMode !== 'opaque' && { alphaMode: ALPHA_MODES[alphaMode] }),
    ...(alphaMode === 'mask' && { alphaCutoff: factors.alphaCutoff }),
    ...(glows && { emissiveFactor: emission.map((value) => value / Math.max(...emission, 1)) }),
    // glTF has the boundary of a volume single-sided.
    ...(factors.doubleSided && !extensions.KHR_materials_volume && { doubleSided: true }),
    ...(Object.keys(extensions).length > 0 && { extensions }),
  };
}

function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.every((value, at) => isSame(value, b[at]));
  return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) <= SAME * Math.abs(a) : a === b;
}

/** The factors that our reader would not get back from `written`. */
export function lostFactors(material: Material, written: GltfMaterial): Partial<MaterialFactors> {
  const filled = (factors: Partial<MaterialFactors>): Record<string, unknown> => ({
    ...LAYER_DEFAULTS,
    ...completeFactors(factors),
  });
  const read = filled({ ...materialModel(written).factors, ...materialLayers(written.extensions).factors });
  return Object.fromEntries(Object.entries(filled(material)).filter(([name, value]) => !isSame(value, read[name])));
}
