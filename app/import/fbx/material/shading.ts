import { LAYER_DEFAULTS, type TextureRole } from '../../../document/material';
import type { Vec3 } from '../../../document/vector';
import { scale } from '../../../document/vector-math';
import type { MaterialFactors, TextureMap } from '../../material/material-request';
import type { Properties } from '../scene/properties';
import type { FoundTexture } from './textures';

export const WHITE: Vec3 = [1, 1, 1];
export const BLACK: Vec3 = [0, 0, 0];

export interface TextureUse extends FoundTexture {
  role: TextureRole;
}

/** A material while one of the shading models translates it. */
export class Shading {
  readonly factors: Partial<MaterialFactors> = {};
  readonly uses: TextureUse[] = [];

  constructor(
    readonly properties: Properties,
    /** The texture on the first of these properties to have one. */
    readonly texture: (...properties: string[]) => FoundTexture | undefined,
    readonly report: (kind: 'ignored' | 'repaired', text: string) => void,
  ) {}

  /** In FBX a texture replaces its property's value: the factors are `textured` with one, and `plain` without. */
  set(
    role: TextureRole,
    texture: FoundTexture | undefined,
    plain: Partial<MaterialFactors>,
    textured: Partial<MaterialFactors>,
    options: Partial<TextureMap> = {},
  ): void {
    Object.assign(this.factors, texture ? textured : plain);
    if (texture) this.uses.push({ role, uvName: texture.uvName, map: { ...texture.map, fallback: plain, ...options } });
  }

  /** Programs save black as the colour under a texture, which would hide the model if the image is missing. */
  setBaseColor(color: Vec3 | undefined, weight: number, texture?: FoundTexture): void {
    const baseColor = texture && !color?.some(Boolean) ? undefined : color && scale(color, weight);
    this.set('baseColor', texture, { baseColor }, { baseColor: scale(WHITE, weight) });
  }

  setEmission(color: Vec3 = BLACK, weight: number, texture?: FoundTexture): void {
    const plain = { emission: texture ? BLACK : scale(color, weight) };
    this.set('emissive', weight > 0 ? texture : undefined, plain, { emission: scale(WHITE, weight) });
  }

  setRoughness(roughness: number | undefined, texture?: FoundTexture, isGlossiness = false): void {
    this.set('roughness', texture, { roughness }, { roughness: 1 }, { invert: isGlossiness });
  }

  /** Either slot may hold a height map or a normal map. */
  setBump(texture: FoundTexture | undefined, normalScale = 1): void {
    this.set('normal', texture, {}, { normalScale }, { conversion: 'bump' });
  }

  /** A height map over the normal map. Exporters also put one image in both slots. */
  addHeights(texture: FoundTexture | undefined, strength: number): void {
    if (!texture || this.uses.some(({ role, map }) => role === 'normal' && sameImage(map, texture.map))) return;
    this.set('bump', texture, {}, { bumpScale: LAYER_DEFAULTS.bumpScale * strength });
  }

  /** After the base colour. Where one image serves both only its alpha is meant, or dark parts would be holes. */
  setOpacity(opacity: number, texture?: FoundTexture): void {
    const color = this.uses.find(({ role }) => role === 'baseColor');
    const isShared = color && texture && sameImage(color.map, texture.map);
    const plain = { opacity, alphaMode: opacity < 1 ? 'blend' : 'opaque' } as const;
    const options: Partial<TextureMap> = isShared
      ? { channel: 3, colorSpace: 'srgb', alphaIsCoverage: true }
      : { conversion: 'opacity' };
    if (isShared) color.map.alphaIsCoverage = true;
    this.set(
      'opacity',
      texture,
      plain,
      { opacity: 1, alphaMode: 'blend' },
      { ...options, fallback: { alphaMode: 'opaque' } },
    );
    if (!texture && opacity <= 0) this.report('ignored', 'it is wholly transparent, so what has it does not show');
  }
}

function sameImage({ images: [a] }: TextureMap, { images: [b] }: TextureMap): boolean {
  return a === b || ('reference' in a && 'reference' in b && a.reference === b.reference);
}
