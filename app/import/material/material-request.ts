import { PLAIN_VALUES, type Material, type TextureRole, type TextureSlot } from '../../document/material';
import type { FileRange } from '../files/file-range';
import type { TextureRecipe } from '../texture/store-texture';

/** Where an image is. Give the same object for the same embedded image, so that it is read once. */
export type ImageSource =
  /** A path as the file at `from` gives it, however it is spelled. It may name a UDIM set. */
  | { reference: string; from: string }
  /** Embedded in the model. A function is called only if the image is needed, and may throw the cause. */
  | { name: string; data: FileRange | Uint8Array | (() => Uint8Array) };

/**
 * One use of an image. Colour roles default to sRGB and the others to linear; the rest default to channel 0, the first
 * UV set, no transform and repeating. The transform is for UVs whose v runs down: see `fromUpwardV`.
 */
export interface TextureMap extends Partial<Omit<TextureSlot, 'texture'>>, Partial<TextureRecipe> {
  /** Alternatives, the best first: the first that can be read is used. */
  images: ImageSource[];
  /** Factors that the material takes if none can be, such as the colour that the image replaces. */
  fallback?: Partial<MaterialFactors>;
}

export type MaterialFactors = Omit<Material, 'id' | 'name' | 'textures'>;

/** A material as a reader found it. What it leaves out has its default, and values out of range are clamped. */
export interface MaterialRequest extends Partial<MaterialFactors> {
  name: string;
  maps?: Partial<Record<TextureRole, TextureMap>>;
}

/** Light grey plastic, for a model that says nothing of its looks. */
export const DEFAULT_FACTORS: MaterialFactors = PLAIN_VALUES;

/** The same UV transform for v running down the image, given one for v running up it. */
export function fromUpwardV([a, b, c, d, e, f]: TextureSlot['transform']): TextureSlot['transform'] {
  return [a, -b, b + c, -d, e, 1 - e - f];
}

export const NO_TRANSFORM: TextureSlot['transform'] = [1, 0, 0, 0, 1, 0];

/** The roughness whose GGX lobe is as wide as a Blinn-Phong one (Walter et al. 2007). */
export const roughnessOfExponent = (exponent: number): number => (2 / (Math.max(exponent, 0) + 2)) ** 0.25;
