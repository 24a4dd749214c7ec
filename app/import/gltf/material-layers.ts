// The material extensions that add a layer or a medium to the core model.
import { LAYER_DEFAULTS } from '../../document/material';
import type { Vec3 } from '../../document/vector';
import type { MaterialFactors } from '../material/material-request';
import { scatterFactors } from './material-scatter';
import type { GltfMaterial } from './schema';
import { ALPHA, GREEN, type TextureUses } from './texture-use';

type Extensions = NonNullable<GltfMaterial['extensions']>;

/** Stands in for a channel of zero, whose absorption is infinite. */
const DARKEST = 1e-30;

/** The thickness itself only helps a rasteriser guess the length of a path inside. */
function volumeFactors(extensions: Extensions): Partial<MaterialFactors> {
  const { KHR_materials_volume: volume, KHR_materials_volume_scatter: scatter } = extensions;
  // The example in the draft on scattering gives its volume no thickness.
  const usualThickness = volume && scatter ? 1 : 0;
  const { thicknessFactor = usualThickness, attenuationDistance = 0, attenuationColor = [1, 1, 1] } = volume ?? {};
  if (thicknessFactor <= 0) return {};
  if (attenuationDistance <= 0) return { solid: true };
  const absorption = attenuationColor.map((left) => -Math.log(Math.max(left, DARKEST)) / attenuationDistance);
  return { solid: true, absorption: absorption as Vec3 };
}

/** Factors that the file leaves out stay undefined: our defaults are glTF's. */
export function materialLayers(extensions: Extensions = {}): { factors: Partial<MaterialFactors>; uses: TextureUses } {
  if (extensions.KHR_materials_unlit) return { factors: { unlit: true }, uses: {} };
  const {
    KHR_materials_transmission: glass = {},
    KHR_materials_diffuse_transmission: leaf = {},
    KHR_materials_clearcoat: coat = {},
    KHR_materials_sheen: sheen = {},
    KHR_materials_iridescence: film = {},
    KHR_materials_anisotropy: grain = {},
  } = extensions;
  const [thinnest, thickest] = LAYER_DEFAULTS.iridescenceThickness;
  const medium = {
    transmission: glass.transmissionFactor,
    diffuseTransmission: leaf.diffuseTransmissionFactor,
    ...volumeFactors(extensions),
  };
  return {
    factors: {
      ...medium,
      ...scatterFactors(extensions.KHR_materials_volume_scatter, medium),
      // An infinite index is the same for all colours.
      dispersion: extensions.KHR_materials_ior?.ior === 0 ? 0 : extensions.KHR_materials_dispersion?.dispersion,
      diffuseTransmissionColor: leaf.diffuseTransmissionColorFactor as Vec3 | undefined,
      clearcoat: coat.clearcoatFactor,
      clearcoatRoughness: coat.clearcoatRoughnessFactor,
      clearcoatNormalScale: coat.clearcoatNormalTexture?.scale,
      sheenColor: sheen.sheenColorFactor as Vec3 | undefined,
      sheenRoughness: sheen.sheenRoughnessFactor,
      iridescence: film.iridescenceFactor,
      iridescenceIor: film.iridescenceIor,
      iridescenceThickness: [
        film.iridescenceThicknessMinimum ?? thinnest,
        film.iridescenceThicknessMaximum ?? thickest,
      ],
      anisotropy: grain.anisotropyStrength,
      anisotropyRotation: grain.anisotropyRotation,
    },
    // Alpha is linear in any colour space, so a slot that reads it asks for sRGB and can share its colour's file.
    uses: {
      transmission: { info: glass.transmissionTexture },
      diffuseTransmission: { info: leaf.diffuseTransmissionTexture, channel: ALPHA, colorSpace: 'srgb' },
      diffuseTransmissionColor: { info: leaf.diffuseTransmissionColorTexture },
      clearcoat: { info: coat.clearcoatTexture },
      clearcoatRoughness: { info: coat.clearcoatRoughnessTexture, channel: GREEN },
      clearcoatNormal: { info: coat.clearcoatNormalTexture },
      sheenColor: { info: sheen.sheenColorTexture },
      sheenRoughness: { info: sheen.sheenRoughnessTexture, channel: ALPHA, colorSpace: 'srgb' },
      iridescence: { info: film.iridescenceTexture },
      iridescenceThickness: { info: film.iridescenceThicknessTexture, channel: GREEN },
      anisotropy: { info: grain.anisotropyTexture },
    },
  };
}
