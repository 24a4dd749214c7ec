import type { Vec3 } from './vector';

export type UvSet = 0 | 1 | 2 | 3;
export type WrapMode = 'repeat' | 'clamp' | 'mirror';

/** How a material reads one image. */
export interface TextureSlot {
  /** The id of a cached texture whose levels were filtered in the same colour space. */
  texture: string;
  /** Applies to red, green and blue. Alpha is always linear. */
  colorSpace: 'srgb' | 'linear';
  /** The channel that a scalar slot reads, 0 to 3. Colour and normal slots ignore it. */
  channel: number;
  /** A scalar slot reads one minus the value; a normal slot flips green. */
  invert: boolean;
  uvSet: UvSet;
  /** Two rows: u' = t[0] u + t[1] v + t[2], and v' = t[3] u + t[4] v + t[5]. v = 0 is the image's top row. */
  transform: [number, number, number, number, number, number];
  wrapU: WrapMode;
  wrapV: WrapMode;
  /** Magnify with no interpolation. */
  nearest: boolean;
}

export const TEXTURE_ROLES = [
  ...(['baseColor', 'emissive', 'specularColor', 'diffuseTransmissionColor', 'sheenColor'] as const),
  // `anisotropy` holds a direction in red and green, and a strength in blue.
  ...(['normal', 'clearcoatNormal', 'anisotropy'] as const),
  ...(['opacity', 'metallic', 'roughness', 'specular', 'transmission', 'diffuseTransmission', 'clearcoat'] as const),
  ...(['clearcoatRoughness', 'sheenRoughness', 'iridescence', 'iridescenceThickness', 'bump'] as const),
];
export type TextureRole = (typeof TEXTURE_ROLES)[number];

export const COLOR_ROLES: TextureRole[] = TEXTURE_ROLES.slice(0, TEXTURE_ROLES.indexOf('normal'));
/** These read one channel. */
export const SCALAR_ROLES: TextureRole[] = TEXTURE_ROLES.slice(TEXTURE_ROLES.indexOf('opacity'));

export const ROLE_LABELS: Record<TextureRole, string> = {
  ...{ baseColor: 'Base colour', emissive: 'Emission', specularColor: 'Specular tint', sheenColor: 'Sheen colour' },
  ...{ diffuseTransmissionColor: 'Translucent colour', normal: 'Normal', clearcoatNormal: 'Coat normal' },
  ...{ anisotropy: 'Anisotropy', opacity: 'Opacity', metallic: 'Metallic', roughness: 'Roughness', bump: 'Height' },
  ...{ specular: 'Specular', transmission: 'Transmission', diffuseTransmission: 'Translucency', clearcoat: 'Coat' },
  ...{ clearcoatRoughness: 'Coat roughness', sheenRoughness: 'Sheen roughness', iridescence: 'Iridescence' },
  iridescenceThickness: 'Film thickness',
};

/** glTF 2.0's metallic-roughness model. Colours are linear Rec. 709, and each texture multiplies its factor. */
export interface Material extends Partial<MaterialLayers> {
  id: string;
  name: string;
  baseColor: Vec3;
  opacity: number;
  alphaMode: 'opaque' | 'mask' | 'blend';
  alphaCutoff: number;
  metallic: number;
  roughness: number;
  normalScale: number;
  /** Radiance: glTF's emissive factor times its strength. */
  emission: Vec3;
  specular: number;
  specularColor: Vec3;
  ior: number;
  /** Every surface reflects on both sides. Only a double-sided one emits from its back. */
  doubleSided: boolean;
  /** Its maps are projected along the scene's three axes, with a unit of UV to the metre. */
  triplanar?: boolean;
  textures: Partial<Record<TextureRole, TextureSlot>>;
}

/** What glTF's extensions add. A material leaves out those that have their value in LAYER_DEFAULTS. */
export interface MaterialLayers {
  transmission: number;
  /** The mesh bounds a volume, which refracts and absorbs. Otherwise it is a thin wall. */
  solid: boolean;
  /** Within a solid, for each metre: -ln(attenuationColor) / attenuationDistance. */
  absorption: Vec3;
  /** 20 over the Abbe number. */
  dispersion: number;
  diffuseTransmission: number;
  diffuseTransmissionColor: Vec3;
  clearcoat: number;
  clearcoatRoughness: number;
  clearcoatNormalScale: number;
  sheenColor: Vec3;
  sheenRoughness: number;
  iridescence: number;
  iridescenceIor: number;
  /** Nanometres, where its texture reads 0 and 1. With no texture the second holds. */
  iridescenceThickness: [number, number];
  anisotropy: number;
  /** Radians, anticlockwise from the tangent. */
  anisotropyRotation: number;
  /** The height of the bump texture's white over its black, in units of the texture's width. */
  bumpScale: number;
  /** It shows its base colour, whatever the light. */
  unlit: boolean;
  /**
   * The share of the diffuse light that goes under the surface of a mesh and walks there. In a solid that lets light in
   * anyway, it is a factor on the density of the inside instead, which then scatters in place of its `absorption`.
   */
  subsurface: number;
  /** How a thick piece looks. Unless it is such a solid, the base colour multiplies it. */
  subsurfaceColor: Vec3;
  /** Metres that red, green and blue go before they have lost their direction. */
  subsurfaceRadius: Vec3;
  /** The mean cosine of scattering, under a surface or in a volume. */
  scatterAnisotropy: number;
  /** On curves it is a fibre, dyed with its base colour, with its roughness along it and its index. */
  hair: boolean;
  /** From white through blond at 0.25 and brown at 0.5 to black. */
  melanin: number;
  /** The share of the melanin that is red. */
  melaninRedness: number;
  /** Around the fibre. */
  radialRoughness: number;
  /** Radians, of the scales on the fibre. */
  cuticleTilt: number;
  /** A factor on a volume's density. A volume scatters its base colour, and absorbs the rest. */
  density: number;
  /** The radiance that a ray would gather along a volume's longest side, were all of it as hot as its hottest. */
  glow: number;
  /** Kelvin, of that hottest place. */
  temperature: number;
}

export const LAYER_DEFAULTS: MaterialLayers = {
  transmission: 0,
  solid: false,
  absorption: [0, 0, 0],
  dispersion: 0,
  diffuseTransmission: 0,
  diffuseTransmissionColor: [1, 1, 1],
  clearcoat: 0,
  clearcoatRoughness: 0,
  clearcoatNormalScale: 1,
  sheenColor: [0, 0, 0],
  sheenRoughness: 0,
  iridescence: 0,
  iridescenceIor: 1.3,
  iridescenceThickness: [100, 400],
  anisotropy: 0,
  anisotropyRotation: 0,
  bumpScale: 0.01,
  unlit: false,
  subsurface: 0,
  subsurfaceColor: [1, 1, 1],
  subsurfaceRadius: [0.01, 0.005, 0.0025],
  scatterAnisotropy: 0,
  hair: false,
  melanin: 0,
  melaninRedness: 0.2,
  radialRoughness: 0.3,
  cuticleTilt: 0.035,
  density: 1,
  glow: 0,
  temperature: 2000,
};

/** All of a material but its name and its maps. */
export type MaterialValues = Required<Omit<Material, 'id' | 'name' | 'textures' | 'triplanar'>>;

/** Light grey plastic, for a model that says nothing of its looks. */
export const PLAIN_VALUES: Omit<MaterialValues, keyof MaterialLayers> = {
  baseColor: [0.6, 0.6, 0.6],
  opacity: 1,
  alphaMode: 'opaque',
  alphaCutoff: 0.5,
  metallic: 0,
  roughness: 0.5,
  normalScale: 1,
  emission: [0, 0, 0],
  specular: 1,
  specularColor: [1, 1, 1],
  ior: 1.5,
  doubleSided: true,
};

export type MaterialNumber = {
  [Name in keyof MaterialValues]: MaterialValues[Name] extends number ? Name : never;
}[keyof MaterialValues];

const SHARE = { min: 0, max: 1 };
const SCALE = { min: -1e6, max: 1e6 };

/** What the user may set. */
export const MATERIAL_RANGES: Record<MaterialNumber, { min: number; max: number }> = {
  ...{ opacity: SHARE, alphaCutoff: SHARE, metallic: SHARE, roughness: SHARE, specular: SHARE, transmission: SHARE },
  ...{ diffuseTransmission: SHARE, clearcoat: SHARE, clearcoatRoughness: SHARE, sheenRoughness: SHARE },
  ...{ iridescence: SHARE, anisotropy: SHARE, normalScale: SCALE, clearcoatNormalScale: SCALE, bumpScale: SCALE },
  ...{ ior: { min: 1, max: 50 }, iridescenceIor: { min: 1, max: 50 }, dispersion: { min: 0, max: 100 } },
  ...{ subsurface: SHARE, melanin: SHARE, melaninRedness: SHARE, radialRoughness: SHARE },
  ...{ scatterAnisotropy: { min: -0.95, max: 0.95 }, cuticleTilt: { min: -0.2, max: 0.2 } },
  ...{ density: { min: 0, max: 1e6 }, glow: { min: 0, max: 1e9 }, temperature: { min: 500, max: 20_000 } },
  anisotropyRotation: { min: -2 * Math.PI, max: 2 * Math.PI },
};
