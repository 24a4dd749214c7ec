import type { Vec3 } from './vector';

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
  uvSet: 0 | 1;
  /** Two rows: u' = t[0] u + t[1] v + t[2], and v' = t[3] u + t[4] v + t[5]. v = 0 is the image's top row. */
  transform: [number, number, number, number, number, number];
  wrapU: WrapMode;
  wrapV: WrapMode;
  /** Magnify with no interpolation. */
  nearest: boolean;
}

/** Colour slots: baseColor, emissive, specularColor. Scalar slots: opacity, metallic, roughness, specular. */
export type TextureRole =
  'baseColor' | 'opacity' | 'metallic' | 'roughness' | 'normal' | 'emissive' | 'specular' | 'specularColor';

/** glTF 2.0's metallic-roughness model. Colours are linear Rec. 709, and each texture multiplies its factor. */
export interface Material {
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
  textures: Partial<Record<TextureRole, TextureSlot>>;
}
