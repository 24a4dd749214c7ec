import { COLOR_ROLES, type Material, type TextureRole, type TextureSlot } from '../../document/material';
import type { CachedFile } from '../../document/scene';
import { plainText } from '../../document/plain-text';
import type { ImportContext } from '../import-context';
import { SiblingNames } from '../names';
import type { TextureRecipe } from '../texture/store-texture';
import { completeFactors } from './factors';
import { NO_TRANSFORM, type MaterialRequest, type TextureMap } from './material-request';
import { TextureLoader } from './texture-loader';

const ALPHA = 3;

export interface Looks {
  materials: Material[];
  textures: CachedFile[];
}

export const mapsOf = ({ maps = {} }: MaterialRequest) =>
  (Object.entries(maps) as [TextureRole, TextureMap | undefined][]).flatMap(([role, map]) =>
    map ? [{ role, map }] : [],
  );

function recipeOf(role: TextureRole, map: TextureMap): TextureRecipe {
  return {
    colorSpace: map.colorSpace ?? (COLOR_ROLES.includes(role) ? 'srgb' : 'linear'),
    alphaIsCoverage: map.alphaIsCoverage ?? false,
    alphaScale: map.alphaScale ?? 1,
    conversion: map.conversion ?? 'none',
  };
}

function slotOf(role: TextureRole, map: TextureMap, texture: CachedFile): TextureSlot {
  return {
    texture: texture.id,
    colorSpace: recipeOf(role, map).colorSpace,
    channel: map.conversion === 'opacity' ? ALPHA : (map.channel ?? 0),
    invert: map.invert ?? false,
    uvSet: map.uvSet ?? 0,
    transform: map.transform?.every((value) => Number.isFinite(Math.fround(value))) ? map.transform : NO_TRANSFORM,
    wrapU: map.wrapU ?? 'repeat',
    wrapV: map.wrapV ?? 'repeat',
    nearest: map.nearest ?? false,
  };
}

function materialOf(id: string, request: MaterialRequest, files: Map<TextureRole, CachedFile | null>): Material {
  const factors = { ...request };
  const textures: Material['textures'] = {};
  for (const { role, map } of mapsOf(request)) {
    const file = files.get(role);
    if (file) textures[role] = slotOf(role, map, file);
    // An emissive factor alone would make the whole surface glow, where its image lit only a few spots.
    else Object.assign(factors, role === 'emissive' ? { emission: [0, 0, 0] } : {}, map.fallback);
  }
  return { id, name: plainText(request.name), ...completeFactors(factors), textures };
}

/** A model's materials as its reader asked for them. Their images are read last, so that geometry can show first. */
export class MaterialLibrary {
  private readonly requests = new Map<string, MaterialRequest>();
  private readonly names = new SiblingNames();

  constructor(private readonly context: ImportContext) {}

  add(request: MaterialRequest, id = this.names.idOf(request.name)): string {
    this.requests.set(id, request);
    return id;
  }

  get(id: string): MaterialRequest {
    const request = this.requests.get(id);
    if (!request) throw new RangeError(`No material has the id ${id}`);
    return request;
  }

  withoutTextures(used: Set<string>): Looks {
    return { materials: this.listOf(used).map(([id, request]) => materialOf(id, request, new Map())), textures: [] };
  }

  async withTextures(used: Set<string>, onProgress: (fraction: number) => void): Promise<Looks> {
    const loader = new TextureLoader(this.context);
    const wanted = this.listOf(used).map(([id, request]) => ({
      id,
      request,
      files: new Map(mapsOf(request).map(({ role }): [TextureRole, CachedFile | null] => [role, null])),
    }));
    const slots = wanted.flatMap(({ request, files }) => mapsOf(request).map((use) => ({ ...use, files })));
    const queue = slots.values();
    let finished = 0;
    const work = async (): Promise<void> => {
      for (const { role, map, files } of queue) {
        files.set(role, await loader.load(map.images, recipeOf(role, map)));
        onProgress(++finished / slots.length);
      }
    };
    // Slots that share an image wait for one another, so it takes more of them than threads to keep those busy.
    await Promise.all(Array.from({ length: 3 * this.context.workers.size }, work));
    const textures = wanted.flatMap(({ files }) => [...files.values()].filter((file) => file !== null));
    return {
      materials: wanted.map(({ id, request, files }) => materialOf(id, request, files)),
      textures: [...new Map(textures.map((file) => [file.id, file])).values()],
    };
  }

  private listOf(used: Set<string>): [string, MaterialRequest][] {
    return [...this.requests].filter(([id]) => used.has(id));
  }
}
