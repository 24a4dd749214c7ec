import { z } from 'zod';
import { extensions, list, name, natural, number, numbers, object, type Reference } from './basics';
import { materialExtras } from './extras';

function layerShape<Texture extends z.ZodType>(texture: Texture) {
  return {
    KHR_materials_transmission: object({ transmissionFactor: number, transmissionTexture: texture }),
    KHR_materials_volume: object({
      thicknessFactor: number,
      attenuationDistance: number,
      attenuationColor: numbers(3),
    }),
    KHR_materials_volume_scatter: object({
      multiscatterColor: numbers(3),
      multiscatterColorFactor: numbers(3),
      multiscatterColorTexture: texture,
      scatterAnisotropy: number,
    }),
    KHR_materials_dispersion: object({ dispersion: number }),
    KHR_materials_diffuse_transmission: object({
      diffuseTransmissionFactor: number,
      diffuseTransmissionTexture: texture,
      diffuseTransmissionColorFactor: numbers(3),
      diffuseTransmissionColorTexture: texture,
    }),
    KHR_materials_clearcoat: object({
      clearcoatFactor: number,
      clearcoatTexture: texture,
      clearcoatRoughnessFactor: number,
      clearcoatRoughnessTexture: texture,
      clearcoatNormalTexture: texture,
    }),
    KHR_materials_sheen: object({
      sheenColorFactor: numbers(3),
      sheenColorTexture: texture,
      sheenRoughnessFactor: number,
      sheenRoughnessTexture: texture,
    }),
    KHR_materials_iridescence: object({
      iridescenceFactor: number,
      iridescenceTexture: texture,
      iridescenceIor: number,
      iridescenceThicknessMinimum: number,
      iridescenceThicknessMaximum: number,
      iridescenceThicknessTexture: texture,
    }),
    KHR_materials_anisotropy: object({
      anisotropyStrength: number,
      anisotropyRotation: number,
      anisotropyTexture: texture,
    }),
    KHR_materials_unlit: object({}),
  };
}

export function materialShape(to: Reference) {
  const source = object({ source: to('images') });
  const texture = object({
    index: to('textures'),
    texCoord: natural.optional(),
    scale: number,
    extensions: extensions({
      KHR_texture_transform: object({
        offset: numbers(2),
        rotation: number,
        scale: numbers(2),
        texCoord: natural.optional(),
      }),
    }),
  }).optional();
  const setting = number.catch(undefined);
  return {
    images: list(object({ name, uri: z.string().optional(), bufferView: to('bufferViews').optional() })),
    samplers: list(object({ wrapS: setting, wrapT: setting, magFilter: setting })),
    textures: list(
      object({
        source: to('images').optional(),
        sampler: to('samplers').optional(),
        extensions: extensions({ EXT_texture_webp: source, EXT_texture_avif: source, KHR_texture_basisu: source }),
      }),
    ),
    materials: list(
      object({
        name,
        extras: materialExtras,
        alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).optional(),
        alphaCutoff: number,
        doubleSided: z.boolean().optional(),
        emissiveFactor: numbers(3),
        emissiveTexture: texture,
        normalTexture: texture,
        pbrMetallicRoughness: object({
          baseColorFactor: numbers(4),
          baseColorTexture: texture,
          metallicFactor: number,
          roughnessFactor: number,
          metallicRoughnessTexture: texture,
        }).optional(),
        extensions: extensions({
          KHR_materials_emissive_strength: object({ emissiveStrength: number }),
          KHR_materials_ior: object({ ior: number }),
          KHR_materials_specular: object({
            specularFactor: number,
            specularTexture: texture,
            specularColorFactor: numbers(3),
            specularColorTexture: texture,
          }),
          KHR_materials_pbrSpecularGlossiness: object({
            diffuseFactor: numbers(4),
            diffuseTexture: texture,
            specularFactor: numbers(3),
            glossinessFactor: number,
            specularGlossinessTexture: texture,
          }),
          ...layerShape(texture),
        }),
      }),
    ),
  };
}
