import type { GLTF } from '@gltf-transform/core';
import { namesOf, omit } from '../../document/fields';
import { LAYER_DEFAULTS, type Material, type TextureRole, type TextureSlot } from '../../document/material';
import type { CachedFile } from '../../document/scene';
import { readTextureSize } from '../../import/cache-reader';
import { letsLightIn } from '../../import/gltf/material-scatter';
import type { GltfMaterial, GltfTextureInfo } from '../../import/gltf/schema';
import type { OwnMap } from '../../import/gltf/schema/extras';
import { quote } from '../../import/wording';
import { getOrMake } from '../get-or-make';
import type { GlbFile } from '../glb-file';
import { reliefToNormals } from './bump-normals';
import { ALPHA, feedOf, packChannels } from './channels';
import { ImageStore, type StoredImage } from './image-store';
import { isSameMapping, mappingOf, textureTransformOf, type Mapping } from './mapping';
import { lostFactors, standardFactors } from './material-factors';
import { planPacking } from './plan-packing';
import { TEXTURE_PLACES, excessOf, type TexturePlace } from './texture-places';

type OwnMaps = Partial<Record<TextureRole, OwnMap | null>>;

const WRAP_MODES = { repeat: 10_497, clamp: 33_071, mirror: 33_648 } as const;
const [NEAREST, LINEAR, LINEAR_MIPMAP_LINEAR] = [9728, 9729, 9987] as const;

/** A list in which equal entries are one. */
class Table<Entry> {
  readonly entries: Entry[] = [];
  private readonly indices = new Map<string, number>();

  indexOf(entry: Entry): number {
    return getOrMake(this.indices, JSON.stringify(entry), () => this.entries.push(entry) - 1);
  }
}

/** Undefined where the material has no such extension. */
function ownerOf(written: GltfMaterial, { owner }: TexturePlace): Record<string, unknown> | undefined {
  if (owner === 'pbrMetallicRoughness') return written[owner];
  if (owner) return written.extensions?.[owner] as Record<string, unknown> | undefined;
  return written.extensions?.KHR_materials_unlit ? undefined : written;
}

/** A projection stands in for the first set, and every map reads that. */
function onFirstUvSet(material: Material): Material {
  const slots = Object.entries(material.textures).map(([role, slot]) => [role, { ...slot, uvSet: 0 }] as const);
  return { ...material, textures: Object.fromEntries(slots) };
}

/** Writes the nearest standard material, and in `extras.tessera` whatever our reader needs to get the exact one back. */
export class MaterialWriter {
  readonly extensionsUsed = new Set<string>();
  private readonly images: ImageStore;
  private readonly textures = new Table<GLTF.ITexture>();
  private readonly samplers = new Table<GLTF.ISampler>();

  constructor(
    file: GlbFile,
    private readonly textureOf: (id: string) => CachedFile,
    private readonly warnings: Set<string>,
  ) {
    this.images = new ImageStore(file, textureOf);
  }

  async write(given: Material, thickness: number): Promise<GltfMaterial> {
    const material = given.triplanar ? onFirstUvSet(given) : given;
    const written = standardFactors(material, thickness);
    for (const name of Object.keys(written.extensions ?? {})) this.extensionsUsed.add(name);

    const maps: OwnMaps = {};
    const exact = new Set<TextureRole>();
    for (const place of TEXTURE_PLACES) {
      const owner = ownerOf(written, place);
      if (!owner) continue;
      const relief = place.roles.normal && (await this.reliefTexture(material));
      const packed = relief ? { info: relief, exact: [] } : await this.packedTexture(material, place);
      if (!packed) continue;
      owner[place.property] = packed.info;
      for (const role of packed.exact) exact.add(role);
      if (relief) maps.normal = null;
    }
    // What goes under our surfaces takes its colour from the base colour's map.
    const scatter = written.extensions?.KHR_materials_volume_scatter;
    if (scatter && !letsLightIn(material))
      scatter.multiscatterColorTexture = written.pbrMetallicRoughness?.baseColorTexture;
    for (const [role, slot] of Object.entries(material.textures) as [TextureRole, TextureSlot][]) {
      if (!exact.has(role)) maps[role] = await this.ownMap(material, role, slot);
    }

    const own = Object.entries({ factors: lostFactors(material, written), maps });
    const needed = own.filter(([, values]) => namesOf(values).length > 0);
    return needed.length > 0 ? { ...written, extras: { tessera: Object.fromEntries(needed) } } : written;
  }

  tables() {
    return { textures: this.textures.entries, samplers: this.samplers.entries };
  }

  private async packedTexture(material: Material, place: TexturePlace) {
    const plan = planPacking(material, place, (id) => readTextureSize(this.textureOf(id)));
    if (!plan) return null;
    const { packing, unchanged, exact, lost } = plan;
    for (const role of lost) this.warnOfLoss(material, role, namesOf(place.roles)[0]);
    const name = `${material.name} ${place.property.replace('Texture', '')}`;
    const image = await (unchanged
      ? this.images.unchanged(name, unchanged)
      : this.images.made(name, packing, packChannels));
    return { info: { ...this.infoOf(image, packing.mapping), scale: place.scale && material[place.scale] }, exact };
  }

  /** The normal map that stands in for a bump map, and for the material's own normal map too. */
  private async reliefTexture(material: Material): Promise<GltfTextureInfo | null> {
    const { bumpScale = LAYER_DEFAULTS.bumpScale, normalScale, textures } = material;
    const { bump, normal } = textures;
    if (!bump || bumpScale === 0) return null;
    if (normal && !isSameMapping(normal, bump)) {
      this.warnOfLoss(material, 'bump', 'normal');
      return null;
    }
    const relief = { bump, bumpScale, normal, normalScale };
    return this.infoOf(await this.images.made(`${material.name} relief`, relief, reliefToNormals), bump);
  }

  private async ownMap(material: Material, role: TextureRole, slot: TextureSlot): Promise<OwnMap> {
    const { baseColor, opacity } = material.textures;
    const isCutOut =
      material.alphaMode !== 'opaque' && opacity?.channel === ALPHA && opacity.texture === baseColor?.texture;
    const alphaIsCoverage = isCutOut && slot.texture === opacity.texture;
    const map = { ...omit(slot, ['texture', 'uvSet']), texCoord: slot.uvSet, alphaIsCoverage };
    const name = `${material.name} ${role}`;
    const gains = [0, 1, 2].map((channel) => excessOf(material, role, channel));
    if (gains.every((gain) => gain === 1))
      return { ...map, image: (await this.images.unchanged(name, slot.texture)).name };

    // Our reader clamps a factor too, so here as well its excess goes into the image.
    const isColor = Array.isArray(material[role as keyof Material]);
    const feeds = gains.map((gain, channel) =>
      isColor
        ? feedOf(slot, channel, { gain, encodeSrgb: true })
        : feedOf(slot, slot.channel, { gain, invert: slot.invert }),
    );
    const packing = { ...readTextureSize(this.textureOf(slot.texture)), mapping: mappingOf(slot), feeds };
    const image = (await this.images.made(name, packing, packChannels)).name;
    return { ...map, image, colorSpace: isColor ? 'srgb' : 'linear', channel: 0, invert: false };
  }

  private infoOf(image: StoredImage, { uvSet, transform, wrapU, wrapV, nearest }: Mapping): GltfTextureInfo {
    const sampler = this.samplers.indexOf({
      magFilter: nearest ? NEAREST : LINEAR,
      minFilter: LINEAR_MIPMAP_LINEAR,
      wrapS: WRAP_MODES[wrapU],
      wrapT: WRAP_MODES[wrapV],
    });
    const moved = textureTransformOf(transform);
    if (moved) this.extensionsUsed.add('KHR_texture_transform');
    return {
      index: this.textures.indexOf({ source: image.index, sampler }),
      ...(uvSet > 0 && { texCoord: uvSet }),
      ...(moved && { extensions: { KHR_texture_transform: moved } }),
    };
  }

  private warnOfLoss({ name }: Material, role: TextureRole, lead: TextureRole): void {
    const leading = lead === 'baseColor' ? 'colour' : lead;
    this.warnings.add(
      `Only Tessera shows the ${role} map of ${quote(name)}, since it lies differently from its ${leading} map.`,
    );
  }
}
