import type { UvSet } from '../../document/material';
import type { Subject } from '../../document/report';
import { UV_NAMES } from '../cache-layout';
import type { ImageSource, MaterialRequest } from '../material/material-request';
import { once } from '../once';
import { PROJECTED_MESH_UV_SET, ownFactors, ownMaps } from './material-extras';
import { materialLayers } from './material-layers';
import { materialModel } from './material-model';
import { scatterLosses } from './material-scatter';
import type { Reading } from './reading';
import type { Gltf, GltfMaterial, GltfPrimitive } from './schema';
import { filledSlots, type TextureUses } from './texture-use';
import { texCoordOf, textureMap } from './textures';

export interface AddedMaterial {
  id: string;
  /** The numbers of the TEXCOORD attributes that become our UV sets. */
  uvSets: number[];
  /** The mesh's tangents follow UVs that were baked for other programs. */
  triplanar: boolean;
}

/** `isDefault` says that the primitive names no material. */
export type MaterialFinder = (primitive: GltfPrimitive) => AddedMaterial & { isDefault: boolean };

export function variantNames(gltf: Gltf): string[] {
  const variants = gltf.extensions?.KHR_materials_variants?.variants ?? [];
  return variants.map(({ name }, index) => name || `Variant ${index}`);
}

/**
 * The core's first two sets, with set 0 where there is room, and then the others as they are read. So a layer never
 * renumbers the core's sets, which checkpoints are keyed by.
 */
function chooseUvSets(ofCore: number[], ofLayers: number[]): number[] {
  const first = [...new Set([...ofCore, 0])].slice(0, 2).sort((a, b) => a - b);
  return [...new Set([...first, ...ofCore, ...ofLayers])].slice(0, UV_NAMES.length);
}

/** What the material loses is reported when it is first asked for, since it may never be shown. */
function addMaterial(source: GltfMaterial, images: ImageSource[], reading: Reading): () => AddedMaterial {
  const { gltf, builder, context, ignoredExtensions } = reading;
  const core = materialModel(source);
  const { beforeLayers, beforeStrands } = context.choices;
  const extensions = { ...(!beforeLayers && source.extensions) };
  if (beforeStrands) delete extensions.KHR_materials_volume_scatter;
  const layers = materialLayers(extensions);
  const setsOf = (uses: TextureUses): number[] => filledSlots(uses).map(({ info }) => texCoordOf(info));
  const factors = { ...core.factors, ...layers.factors, ...ownFactors(source) };
  const { triplanar = false } = factors;
  const own = ownMaps(source, images);
  const ownSets = own.flatMap(({ map }) => map?.texCoord ?? []);
  const uvSets = triplanar
    ? [PROJECTED_MESH_UV_SET]
    : chooseUvSets(setsOf(core.uses), [...setsOf(layers.uses), ...ownSets]);
  const uvSetOf = (texCoord: number): number => (triplanar ? 0 : uvSets.indexOf(texCoord));
  const maps: MaterialRequest['maps'] = {};
  // Our own exports say exactly how they scatter, and their extension is for other programs.
  const losses = source.extras?.tessera ? [] : scatterLosses(extensions.KHR_materials_volume_scatter, layers.factors);
  for (const { role, info, use } of filledSlots({ ...core.uses, ...layers.uses })) {
    const uvSet = uvSetOf(texCoordOf(info));
    const map = textureMap(gltf, info, images);
    if (uvSet < 0) losses.push(`the ${role} texture is left out, since it needs a fifth UV set`);
    else if (map.images.length === 0) losses.push(`the ${role} texture is left out, since it names no image`);
    maps[role] = { ...map, ...use, ...(uvSet < 0 ? { images: [] } : { uvSet: uvSet as UvSet }) };
  }
  for (const { role, map } of own) {
    if (!map) delete maps[role];
    else if (uvSetOf(map.texCoord) >= 0) maps[role] = { ...map, uvSet: uvSetOf(map.texCoord) as UvSet };
  }
  const id = builder.addMaterial({ name: source.name || 'Material', ...factors, maps });
  return once(() => {
    const subject: Subject = { type: 'material', name: source.name || id };
    for (const loss of losses) context.report.add('ignored', subject, loss);
    ignoredExtensions.reportOn(subject, source.extensions);
    return { id, uvSets, triplanar };
  });
}

/** Adds all the file's materials, so that the ids of namesakes do not depend on the scene or variant that is shown. */
export function addMaterials(images: ImageSource[], reading: Reading): MaterialFinder {
  const { gltf, context } = reading;
  const materials = [...gltf.materials, { name: 'Default' }].map((source) => addMaterial(source, images, reading));
  const variant = variantNames(gltf).findIndex((name) => name === context.choices.variant);
  return ({ material, extensions }) => {
    const mapping = extensions?.KHR_materials_variants?.mappings.find(({ variants }) => variants.includes(variant));
    const index = mapping?.material ?? material;
    return { ...materials[index ?? gltf.materials.length](), isDefault: index === undefined };
  };
}
