import type { CachedFile } from '../../document/scene';
import { textureFile, type Image } from '../cache-layout';
import { readRange, type FileRange } from '../files/file-range';
import { SceneCache, contentId } from '../scene-cache';
import { toNormalMap, toOpacity } from './conversions';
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

async function finestLevel(encoded: Uint8Array, recipe: TextureRecipe, scratchFile: () => string): Promise<Image> {
  const { colorSpace, alphaScale, conversion } = recipe;
  const image = await decodeImage(encoded, { colorSpace, keepGreys: conversion === 'bump', scratchFile });
  if (conversion === 'opacity') toOpacity(image);
  if (conversion === 'bump') toNormalMap(image);
  const { width, height, texels } = image;
  if (alphaScale !== 1) for (let i = 3; i < texels.length; i += 4) texels[i] = Math.round(texels[i] * alphaScale);
  return { width, height, texels };
}

/** Decodes an image file into the cache, unless it is there already, as after a re-export of the model. */
export function storeTexture({ cacheDirectory, data, recipe }: TextureJob): Promise<CachedFile> {
  const encoded = data instanceof Uint8Array ? data : readRange(data);
  const { colorSpace, alphaIsCoverage, alphaScale, conversion } = recipe;
  const id = contentId([`${colorSpace} ${alphaIsCoverage} ${alphaScale} ${conversion}\n`, encoded]);
  return new SceneCache({ cacheDirectory }).store('texture', id, async () => {
    // A use of the cache of its own: to close the one that stores would evict the rest of the import.
    const scratch = new SceneCache({ cacheDirectory });
    try {
      return textureFile(mipLevels(await finestLevel(encoded, recipe, () => scratch.scratchFile()), recipe));
    } finally {
      scratch.close();
    }
  });
}
