import type { TextureRole } from '../../document/material';
import type { Subject } from '../../document/report';
import type { ImageSource, MaterialRequest } from '../material/material-request';
import { once } from '../once';
import { materialModel } from './material-model';
import type { Reading } from './reading';
import type { Gltf, GltfMaterial, GltfPrimitive } from './schema';
import { texCoordOf, textureMap } from './textures';

export interface AddedMaterial {
  id: string;
  /** The numbers of the TEXCOORD attributes that become our first and, if there is one, second UV set. */
  uvSets: number[];
}

export type MaterialFinder = (primitive: GltfPrimitive) => AddedMaterial;

export function variantNames(gltf: Gltf): string[] {
  const variants = gltf.extensions?.KHR_materials_variants?.variants ?? [];
  return variants.map(({ name }, index) => name || `Variant ${index}`);
}

/** The first two sets that are read. Set 0 is kept where there is room, textured or not. */
function chooseUvSets(read: number[]): number[] {
  const sets = new Set(read);
  if (sets.size < 2) sets.add(0);
  return [...sets].slice(0, 2).sort((a, b) => a - b);
}

/** What the material loses is reported when it is first asked for, since it may never be shown. */
function addMaterial(source: GltfMaterial, images: ImageSource[], reading: Reading): () => AddedMaterial {
  const { gltf, builder, context, ignoredExtensions } = reading;
  const { factors, uses } = materialModel(source);
  const filled = Object.entries(uses).flatMap(([role, { info, ...use }]) => (info ? [{ role, info, use }] : []));
  const uvSets = chooseUvSets(filled.map(({ info }) => texCoordOf(info)));
  const maps: MaterialRequest['maps'] = {};
  const losses: string[] = [];
  for (const { role, info, use } of filled) {
    const uvSet = uvSets.indexOf(texCoordOf(info));
    const map = textureMap(gltf, info, images);
    if (uvSet < 0) losses.push(`the ${role} texture is left out, since it needs a third UV set`);
    else if (map.images.length === 0) losses.push(`the ${role} texture is left out, since it names no image`);
    maps[role as TextureRole] = { ...map, ...use, uvSet: uvSet === 1 ? 1 : 0, images: uvSet < 0 ? [] : map.images };
  }
  const id = builder.addMaterial({ name: source.name || 'Material', ...factors, maps });
  return once(() => {
    const subject: Subject = { type: 'material', name: source.name || id };
    for (const loss of losses) context.report.add('ignored', subject, loss);
    ignoredExtensions.reportOn(subject, source.extensions);
    return { id, uvSets };
  });
}

/** Adds all the file's materials, so that the ids of namesakes do not depend on the scene or variant that is shown. */
export function addMaterials(images: ImageSource[], reading: Reading): MaterialFinder {
  const { gltf, context } = reading;
  const materials = [...gltf.materials, { name: 'Default' }].map((source) => addMaterial(source, images, reading));
  const variant = variantNames(gltf).findIndex((name) => name === context.choices.variant);
  return ({ material, extensions }) => {
    const mapping = extensions?.KHR_materials_variants?.mappings.find(({ variants }) => variants.includes(variant));
    return materials[mapping?.material ?? material ?? gltf.materials.length]();
  };
}
