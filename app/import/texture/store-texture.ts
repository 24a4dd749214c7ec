import type { CachedFile } from '../../document/scene';
import { textureFile } from '../cache-layout';
import { readRange, type FileRange } from '../files/file-range';
import { SceneCache, contentId } from '../scene-cache';
import { decodeImage } from './decode-image';
import { mipLevels, type MipFilter } from './mip-levels';

/** All that decides a texture's texels, apart from its image. */
export interface TextureRecipe extends MipFilter {
  /** A factor to bake into alpha, for a slot that must invert the product of the two. */
  alphaScale: number;
  /**
   * For formats that do not say what an image holds.
   * - opacity: alpha stays if the image has any, and else becomes its grey value. The slot reads channel 3.
   * - bump: a height map becomes a normal map, and an image that is a normal map already stays.
   */
  conversion: 'none' | 'opacity' | 'bump';
}

export interface TextureJob {
  cacheDirectory: string;
  data: FileRange | Uint8Array;
  recipe: TextureRecipe;
}

/** Decodes an image file into the cache, unless it is there already, as after a re-export of the model. */
export function storeTexture({ cacheDirectory, data, recipe }: TextureJob): Promise<CachedFile> {
  const encoded = data instanceof Uint8Array ? data : readRange(data);
  const { colorSpace, alphaIsCoverage, alphaScale, conversion } = recipe;
  const id = contentId([`${colorSpace} ${alphaIsCoverage} ${alphaScale} ${conversion}\n`, encoded]);
  return new SceneCache({ cacheDirectory }).store('texture', id, async () => {
    const image = await decodeImage(encoded);
    const { texels } = image;
    if (alphaScale !== 1) for (let i = 3; i < texels.length; i += 4) texels[i] = Math.round(texels[i] * alphaScale);
    return textureFile(mipLevels(image, recipe));
  });
}
