// Where glTF keeps each texture role.
import type { Material, TextureRole } from '../../document/material';

/** What a texture's channels hold. Colour is sRGB, and the others are linear. */
export type Content = 'color' | 'normal' | 'vector' | 0 | 1 | 2 | 3;

export interface TexturePlace {
  /** The extension that has the property, or `pbrMetallicRoughness`. Without it, the material has. */
  owner?: string;
  property: string;
  /** The roles that share the image, with the one that matters more first. A number is a scalar's channel. */
  roles: Partial<Record<TextureRole, Content>>;
  /** The factor that goes into the texture's `scale`. */
  scale?: keyof Pick<Material, 'normalScale' | 'clearcoatNormalScale'>;
}

const CORE = 'pbrMetallicRoughness';

const inExtension = (name: string, role: TextureRole, content: Content): TexturePlace => ({
  owner: `KHR_materials_${name}`,
  property: `${role}Texture`,
  roles: { [role]: content },
});

export const TEXTURE_PLACES: TexturePlace[] = [
  { owner: CORE, property: 'baseColorTexture', roles: { baseColor: 'color', opacity: 3 } },
  { owner: CORE, property: 'metallicRoughnessTexture', roles: { roughness: 1, metallic: 2 } },
  { property: 'normalTexture', roles: { normal: 'normal' }, scale: 'normalScale' },
  { property: 'emissiveTexture', roles: { emissive: 'color' } },
  inExtension('specular', 'specular', 3),
  inExtension('specular', 'specularColor', 'color'),
  inExtension('transmission', 'transmission', 0),
  inExtension('diffuse_transmission', 'diffuseTransmission', 3),
  inExtension('diffuse_transmission', 'diffuseTransmissionColor', 'color'),
  inExtension('clearcoat', 'clearcoat', 0),
  inExtension('clearcoat', 'clearcoatRoughness', 1),
  { ...inExtension('clearcoat', 'clearcoatNormal', 'normal'), scale: 'clearcoatNormalScale' },
  inExtension('sheen', 'sheenColor', 'color'),
  inExtension('sheen', 'sheenRoughness', 3),
  inExtension('iridescence', 'iridescence', 0),
  inExtension('iridescence', 'iridescenceThickness', 1),
  inExtension('anisotropy', 'anisotropy', 'vector'),
];

/** The roles whose factor, of the same name, glTF ends at 1. The tracer clamps only its product with the texture. */
const UNIT_ROLES = [
  ...['baseColor', 'opacity', 'metallic', 'roughness', 'specular', 'transmission', 'diffuseTransmission'],
  ...['diffuseTransmissionColor', 'clearcoat', 'clearcoatRoughness', 'sheenColor', 'sheenRoughness', 'iridescence'],
] as const satisfies (TextureRole & keyof Material)[];

/** The part of a factor that is past glTF's range, and so goes into its texture. `channel` picks among a colour's. */
export function excessOf(material: Material, role: TextureRole, channel = 0): number {
  const name = UNIT_ROLES.find((unit) => unit === role);
  const factor = (name && material[name]) ?? 1;
  return Math.max(Array.isArray(factor) ? factor[channel] : factor, 1);
}
