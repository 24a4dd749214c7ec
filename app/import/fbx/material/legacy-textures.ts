import { layerElements } from '../mesh/layer-elements';
import type { Fields } from '../records/record';
import { linked, type FbxObject, type Link } from '../scene/fbx-document';

/** From a layer element, in lower case and without "LayerElement" or underscores, to the property that it textures. */
const PROPERTIES = new Map([
  ['texture', 'DiffuseColor'],
  ['emissivetextures', 'EmissiveColor'],
  ['speculartextures', 'SpecularColor'],
  ['shininessexponenttextures', 'ShininessExponent'],
  ['transparenttextures', 'TransparentColor'],
  ['transparencyfactortextures', 'TransparencyFactor'],
  ['bumptextures', 'Bump'],
  ['normalmaptextures', 'NormalMap'],
]);

/** Version 6 gives textures to faces. Each material, by its slot, takes those of the first of its faces to have them. */
export async function legacyTextures(
  model: FbxObject,
  geometry: Fields,
  faceMaterials?: Uint16Array,
): Promise<Map<number, Link[]>> {
  const textures = linked(model, 'Texture');
  const bySlot = new Map<number, Link[]>();
  if (textures.length === 0) return bySlot;
  for (const name of new Set(geometry.records.map(({ name }) => name))) {
    const property = PROPERTIES.get(name.replace(/^LayerElement|_/g, '').toLowerCase());
    if (!property) continue;
    const ids = await layerElements(geometry, name)[0].numbers('TextureId', Int32Array);
    const done = new Set<number>();
    (faceMaterials ?? [0]).forEach((slot, face) => {
      const object = textures[ids[Math.min(face, ids.length - 1)]];
      if (!object || done.has(slot)) return;
      done.add(slot);
      bySlot.set(slot, [...(bySlot.get(slot) ?? []), { object, property }]);
    });
  }
  return bySlot;
}
