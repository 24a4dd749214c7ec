import type { Root, Texture } from '@gltf-transform/core';
import type { CachedFile } from '../../document/scene';
import type { ImportContext } from '../import-context';
import { ImporterFault, reasonOf } from '../import-error';
import { storeTexture, type TextureRecipe } from '../texture/store-texture';
import { imageChoices } from './decode-document';
import { resourceName, type Resources } from './resources';
import type { Gltf } from './schema';

/** Brings a file's textures into the cache, each image once for each way that it is filtered. */
export class TextureLoader {
  private readonly indices: Map<Texture, number>;
  private readonly stored = new Map<string, Promise<CachedFile | null>>();

  constructor(
    private readonly gltf: Gltf,
    root: Root,
    private readonly resources: Resources,
    private readonly context: ImportContext,
  ) {
    this.indices = new Map(root.listTextures().map((texture, index) => [texture, index]));
  }

  /** Null, with a warning, if none of the texture's images can be read. */
  async load(texture: Texture, recipe: TextureRecipe): Promise<CachedFile | null> {
    const index = this.indices.get(texture) ?? 0;
    const images = imageChoices(this.gltf.textures[index]);
    if (images.length === 0) this.context.warn(`Texture ${index} is left out: it names no image.`);
    for (const image of images) {
      const key = JSON.stringify([image, recipe]);
      if (!this.stored.has(key)) this.stored.set(key, this.store(image, recipe));
      const file = await this.stored.get(key);
      if (file) return file;
    }
    return null;
  }

  private async store(image: number, recipe: TextureRecipe): Promise<CachedFile | null> {
    try {
      return await storeTexture(this.context.cache, await this.resources.image(image), recipe);
    } catch (error) {
      if (error instanceof ImporterFault) throw error;
      this.context.warn(`Image ${resourceName(this.gltf.images[image], image)} is left out: ${reasonOf(error)}.`);
      return null;
    }
  }
}
