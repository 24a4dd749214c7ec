/** A property, or a pair of the one that has the value and the one that takes the texture. */
export type Term = string | [value: string, texture: string];

/** A switch counts when it is 1. */
export interface PbrLayers {
  coat: { weight: Term; roughness: Term; glossinessSwitch?: string };
  sheen: { weight: string; color: Term; roughness: Term };
  transmission: { weight: Term; color: string; thinSwitch: string };
}

/** Where a program's physically based material keeps each term. Names follow `prefix`. */
export interface PbrShader {
  prefix: string;
  /** A property that only this shader has. */
  mark: string;
  /** The property that takes a term's texture, and the one that switches that on. */
  textureOf: (name: string) => string;
  switchOf?: (name: string) => string;
  baseColor: Term;
  baseWeight?: string;
  metallic?: Term;
  roughness: Term;
  /** When this is 1, the roughness term holds glossiness. */
  glossinessSwitch?: string;
  specular?: Term;
  specularColor?: Term;
  /** The specular colour is the reflectance itself, and not a tint of that of a dielectric. */
  hasReflectance?: boolean;
  ior?: string;
  emissive: Term;
  emissiveWeight?: string;
  opacity?: Term;
  bump: Term;
  layers?: PbrLayers;
  /** The weight of subsurface scattering, which the tracer lacks. */
  subsurface?: string;
}

const MAX_PBR = {
  prefix: '3dsMax|main|',
  textureOf: (name: string) => `${name}_map`,
  baseColor: ['basecolor', 'base_color'],
  glossinessSwitch: 'useGlossiness',
  emissive: 'emit_color',
  opacity: 'opacity',
  bump: ['bump_map_amt', 'norm'],
} satisfies Partial<PbrShader>;

const MAX_PARAMETERS = {
  prefix: '3dsMax|Parameters|',
  textureOf: (name: string) => `${name}_map`,
  switchOf: (name: string) => `${name}_map_on`,
  baseColor: 'base_color',
  baseWeight: 'base_weight',
  bump: ['bump_map_amt', 'bump'],
} satisfies Partial<PbrShader>;

const STANDARD_SURFACE: PbrShader = {
  prefix: 'Maya|',
  mark: 'specularRoughness',
  textureOf: (name) => name,
  baseColor: 'baseColor',
  baseWeight: 'base',
  metallic: 'metalness',
  roughness: 'specularRoughness',
  specular: 'specular',
  specularColor: 'specularColor',
  ior: 'specularIOR',
  emissive: 'emissionColor',
  emissiveWeight: 'emission',
  opacity: 'opacity',
  bump: ['', 'normalCamera'],
  layers: {
    coat: { weight: 'coat', roughness: 'coatRoughness' },
    sheen: { weight: 'sheen', color: 'sheenColor', roughness: 'sheenRoughness' },
    transmission: { weight: 'transmission', color: 'transmissionColor', thinSwitch: 'thinWalled' },
  },
  subsurface: 'subsurface',
};

const STINGRAY: PbrShader = {
  prefix: 'Maya|',
  mark: 'use_color_map',
  // Its opacity map is the alpha of its colour map.
  textureOf: (name) => `TEX_${name === 'opacity' ? 'color' : name}_map`,
  switchOf: (name) => `use_${name}_map`,
  baseColor: ['base_color', 'color'],
  metallic: 'metallic',
  roughness: 'roughness',
  emissive: 'emissive',
  emissiveWeight: 'emissive_intensity',
  opacity: 'opacity',
  bump: 'normal',
};

const MAX_PHYSICAL: PbrShader = {
  ...MAX_PARAMETERS,
  mark: 'trans_ior',
  metallic: 'metalness',
  roughness: 'roughness',
  glossinessSwitch: 'roughness_inv',
  specular: 'reflectivity',
  specularColor: 'refl_color',
  ior: 'trans_ior',
  emissive: 'emit_color',
  emissiveWeight: 'emission',
  opacity: 'cutout',
  layers: {
    coat: {
      weight: ['coating', 'coat'],
      roughness: ['coat_roughness', 'coat_rough'],
      glossinessSwitch: 'coat_roughness_inv',
    },
    sheen: { weight: 'sheen', color: 'sheen_color', roughness: ['sheen_roughness', 'sheen_rough'] },
    transmission: { weight: 'transparency', color: 'trans_color', thinSwitch: 'thin_walled' },
  },
  subsurface: 'scattering',
};

const MAX_OPENPBR: PbrShader = {
  ...MAX_PARAMETERS,
  mark: 'base_metalness',
  metallic: 'base_metalness',
  roughness: 'specular_roughness',
  specular: 'specular_weight',
  specularColor: 'specular_color',
  ior: 'specular_ior',
  emissive: 'emission_color',
  emissiveWeight: 'emission_weight',
  opacity: 'geometry_opacity',
  layers: {
    coat: { weight: 'coat_weight', roughness: 'coat_roughness' },
    sheen: { weight: 'fuzz_weight', color: 'fuzz_color', roughness: 'fuzz_roughness' },
    transmission: { weight: 'transmission_weight', color: 'transmission_color', thinSwitch: 'geometry_thin_walled' },
  },
  subsurface: 'subsurface_weight',
};

const MAX_GLTF: PbrShader = {
  prefix: '3dsMax|main|',
  mark: 'alphaCutoff',
  textureOf: (name) => `${name}Map`,
  baseColor: 'baseColor',
  metallic: 'metalness',
  roughness: 'roughness',
  emissive: ['emissionColor', 'emission'],
  opacity: 'Alpha',
  bump: 'normal',
};

export const PBR_SHADERS: PbrShader[] = [
  STANDARD_SURFACE,
  STINGRAY,
  MAX_PHYSICAL,
  MAX_OPENPBR,
  MAX_GLTF,
  { ...MAX_PBR, mark: 'glossiness', roughness: 'glossiness', specularColor: 'specular', hasReflectance: true },
  { ...MAX_PBR, mark: 'metalness', roughness: 'roughness', metallic: 'metalness' },
];
