import { createHash } from 'node:crypto';
import { encodePng } from '../../disk/png-encoder';
import type { CachedFile } from '../../document/scene';
import type { Image } from '../../import/cache-layout';
import { readTexture } from '../../import/cache-reader';
import { SiblingNames } from '../../import/names';
import { getOrMake } from '../get-or-make';
import type { GlbFile } from '../glb-file';
import type { ImageReader } from './channels';

export interface StoredImage {
  index: number;
  /** Unique in the file. */
  name: string;
}

/** The file's images. Each recipe is made once, and recipes that give the same texels share a PNG. */
export class ImageStore {
  private readonly byRecipe = new Map<string, Promise<StoredImage>>();
  private readonly byTexels = new Map<string, Promise<StoredImage>>();
  private readonly names = new SiblingNames();

  constructor(
    private readonly file: GlbFile,
    private readonly textureOf: (id: string) => CachedFile,
  ) {}

  unchanged(name: string, texture: string): Promise<StoredImage> {
    return this.made(name, texture, (_, read) => read(texture));
  }

  /** `recipe` is plain data that holds all that `make` goes by. */
  made<Recipe>(name: string, recipe: Recipe, make: (recipe: Recipe, read: ImageReader) => Image): Promise<StoredImage> {
    return getOrMake(this.byRecipe, JSON.stringify(recipe), () => {
      const sources = new Map<string, Image>();
      const image = make(recipe, (id) => getOrMake(sources, id, () => readTexture(this.textureOf(id))));
      const hash = createHash('sha1').update(`${image.width}\n`).update(image.texels).digest('hex');
      return getOrMake(this.byTexels, hash, () => this.encode(this.names.idOf(name), image));
    });
  }

  private async encode(name: string, { texels, width, height }: Image): Promise<StoredImage> {
    const pieces: Buffer[] = [];
    for await (const piece of encodePng(texels, width, height)) pieces.push(piece);
    return { index: this.file.addPng(name, Buffer.concat(pieces)), name };
  }
}
