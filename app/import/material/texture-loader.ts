import type { CachedFile } from '../../document/scene';
import type { ImportContext } from '../import-context';
import { ImporterFault, reasonOf } from '../import-error';
import type { TextureJob, TextureRecipe } from '../texture/store-texture';
import type { ImageSource } from './material-request';

/** Brings images into the cache on the worker threads, each once for each way that it is filtered. */
export class TextureLoader {
  private readonly stored = new Map<unknown, Map<string, Promise<CachedFile | null>>>();

  constructor(private readonly context: ImportContext) {}

  /** The first image that can be read. Each that cannot is reported. */
  async load(images: ImageSource[], recipe: TextureRecipe): Promise<CachedFile | null> {
    for (const image of images) {
      const identity = 'reference' in image ? JSON.stringify([image.reference, image.from]) : image;
      const recipes = this.stored.get(identity) ?? new Map<string, Promise<CachedFile | null>>();
      this.stored.set(identity, recipes);
      const key = JSON.stringify(recipe);
      if (!recipes.has(key)) recipes.set(key, this.store(image, recipe));
      const file = await recipes.get(key);
      if (file) return file;
    }
    return null;
  }

  private async store(image: ImageSource, recipe: TextureRecipe): Promise<CachedFile | null> {
    const { cache, workers, report } = this.context;
    try {
      const data = await this.dataOf(image);
      return data && (await workers.run('storeTexture', { cacheDirectory: cache.directory, data, recipe }));
    } catch (error) {
      if (error instanceof ImporterFault) throw error;
      const name = 'reference' in image ? image.reference : image.name;
      report.add('ignored', { type: 'image', name }, `left out, since ${reasonOf(error)}`);
      return null;
    }
  }

  private async dataOf(image: ImageSource): Promise<TextureJob['data'] | null> {
    if ('reference' in image) {
      return (await this.context.sideFiles.openOrReport(image.reference, image.from, 'image'))?.range ?? null;
    }
    const data = typeof image.data === 'function' ? image.data() : image.data;
    // A worker is sent the whole buffer behind a view.
    return data instanceof Uint8Array && data.byteLength < data.buffer.byteLength ? new Uint8Array(data) : data;
  }
}
