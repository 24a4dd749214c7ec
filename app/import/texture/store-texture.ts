import type { CachedFile } from '../../document/scene';
import { textureFile } from '../cache-layout';
import { contentId, type SceneCache } from '../scene-cache';
import { decodeImage } from './decode-image';
import { mipLevels, type MipFilter } from './mip-levels';

/** All that decides a texture's texels, apart from its image. */
export interface TextureRecipe extends MipFilter {
  /** A factor to bake into alpha, for a slot that must invert the product of the two. */
  alphaScale: number;
}

/** Decodes an image file into the cache, unless it is there already, as after a re-export of the model. */
export function storeTexture(cache: SceneCache, encoded: Uint8Array, recipe: TextureRecipe): Promise<CachedFile> {
  const { colorSpace, alphaIsCoverage, alphaScale } = recipe;
  return cache.store('texture', contentId([`${colorSpace} ${alphaIsCoverage} ${alphaScale}\n`, encoded]), async () => {
    const image = await decodeImage(encoded);
    const { texels } = image;
    if (alphaScale !== 1) for (let i = 3; i < texels.length; i += 4) texels[i] = Math.round(texels[i] * alphaScale);
    return textureFile(mipLevels(image, recipe));
  });
}
