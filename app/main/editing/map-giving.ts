// Puts images that the user drops or chooses into material slots.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { boundsSize } from '../../document/bounds';
import { mapKey, mapRequest } from '../../document/edits/edited-materials';
import { editedScene, type ImportedFiles } from '../../document/edits/edited-scene';
import type { ImportedMaps, MapEdit, SceneEdits } from '../../document/edits/edits';
import { changeMaterial, giveMap } from '../../document/edits/material-changes';
import { stockOf } from '../../document/edits/stock';
import { materialOfSet, textureSetsOf, type MatchedMap } from '../../document/edits/texture-sets';
import { fileExtension, MAP_EXTENSIONS } from '../../document/file-kinds';
import { ROLE_LABELS, type Material, type TextureRole } from '../../document/material';
import type { MapTarget } from '../../protocol/edit-requests';
import { fewOf } from '../loading/load-notices';
import type { Loader } from '../loading/loader';
import { isFolder } from '../opening/choose-files';
import { notify } from '../state/notices';
import { fileNameOf } from '../state/file-names';
import { pickAt, type EditingParts } from './edit-store';
import { materialsIn, select, selectionOf } from './selection';

interface Gift {
  material: Material;
  maps: MatchedMap[];
}

/** A baked normal map holds the height already, so that adds only a little. */
const BUMP_BESIDE_NORMALS = 0.002;
const TILES_ACROSS = 2;

/** The images among the paths, and those at the top of the folders. */
export async function imagesAmong(paths: string[]): Promise<string[]> {
  const inside = async (folder: string) => (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ((await isFolder(path)) ? inside(path) : [path])));
  return files
    .flat()
    .filter((path) => MAP_EXTENSIONS.includes(fileExtension(path)) && !fileNameOf(path).startsWith('.'));
}

function giftsOf(
  images: string[],
  role: TextureRole | undefined,
  all: Material[],
  aimed?: Material,
  shown?: Material,
): Gift[] {
  const { sets, unknown } = textureSetsOf(images);
  const material = aimed ?? shown;
  if (images.length === 1 && (role || unknown.length === 1)) {
    const named = sets[0]?.maps.find((map) => map.role === role);
    return material ? [{ material, maps: [named ?? { path: images[0], role: role ?? 'baseColor' }] }] : [];
  }
  return sets.flatMap((set) => {
    const owner = sets.length === 1 ? (aimed ?? materialOfSet(set, all) ?? shown) : materialOfSet(set, all);
    return owner ? { material: owner, maps: set.maps } : [];
  });
}

/** Where neither its name nor its slopes tell, a normal map is taken as Substance writes it in a set, and else as glTF has it. */
function mapEditOf({ role, ...map }: MatchedMap, maps: ImportedMaps, isInSet: boolean): MapEdit | null {
  const request = mapRequest(role, map.path);
  const imported = maps[mapKey(request)];
  if (!imported) return null;
  return request.use === 'normal' ? { ...map, invert: map.invert ?? imported.isGreenDown ?? isInSet } : map;
}

/** Goes triplanar if a mesh of the material has no UVs. */
function withMapping(files: ImportedFiles, edits: SceneEdits, { id, triplanar }: Material): SceneEdits {
  const stock = stockOf(files, edits);
  const bare = editedScene(files, edits).instances.find(
    (one) => one.materials.includes(id) && stock.meshOf(one)?.hasUvs === false,
  );
  if (!bare || triplanar) return edits;
  const tiling = Number((TILES_ACROSS / (Math.max(...boundsSize(stock.boundsOfInstance(bare))) || 1)).toPrecision(2));
  const mapping = { triplanar: true, tiling: Math.min(Math.max(tiling, 1e-6), 1e6) };
  return changeMaterial(edits, id, (edit) => ({ ...edit, mapping: { ...edit.mapping, ...mapping } }));
}

function withGift(files: ImportedFiles, before: SceneEdits, { material, maps }: Gift): SceneEdits {
  let edits = before;
  for (const map of maps) {
    const given = mapEditOf(map, files.maps ?? {}, maps.length > 1);
    if (given) edits = giveMap(edits, material, map.role, given);
  }
  if (edits === before) return before;
  if (['bump', 'normal'].every((role) => maps.some((map) => map.role === role)))
    edits = changeMaterial(edits, material.id, (edit) => ({
      ...edit,
      values: { bumpScale: BUMP_BESIDE_NORMALS, ...edit.values },
    }));
  return withMapping(files, edits, material);
}

export async function giveMaps(
  parts: EditingParts & { loader: Loader },
  paths: string[],
  target: MapTarget,
): Promise<void> {
  const { store, loader } = parts;
  const images = await imagesAmong(paths);
  if (images.length === 0)
    throw new Error(`A slot takes ${MAP_EXTENSIONS.map((extension) => `.${extension}`).join(', ')} files.`);
  const picked = target.place && (await pickAt(parts, target.place));
  const all = materialsIn(store.getState());
  const selection = selectionOf(store.getState());
  const [aimed, shown] = [target.id ?? picked?.material, selection.material].map((id) =>
    all.find((material) => material.id === id),
  );
  const gifts = giftsOf(images, target.role, all, aimed, shown);
  if (gifts.length === 0) {
    const advice =
      'Drop one texture set on an object or on the material editor. Several sets must have the names of materials, as in chair_Leather_Roughness.png.';
    return void notify(store, 'warning', 'The images fit no material', advice);
  }
  const used = new Set(gifts.flatMap(({ maps }) => maps.map(({ path }) => path)));
  await loader.load({
    kind: 'edit',
    maps: gifts.flatMap(({ maps }) => maps.map(({ role, path }) => mapRequest(role, path))),
    edit: (next, files) => ({
      ...next,
      edits: gifts.reduce((edits, gift) => withGift(files, edits, gift), next.edits),
    }),
    onShown({ maps = {} }) {
      const isPicked = picked && gifts[0].material === aimed;
      select(store, isPicked ? [picked.path] : selection.paths, gifts[0].material.id);
      if (images.length === 1) return;
      const filled = (gift: Gift) =>
        gift.maps.filter((map) => mapEditOf(map, maps, true)).map(({ role }) => ROLE_LABELS[role].toLowerCase());
      const lines = gifts.map((gift) => `${gift.material.name}: ${filled(gift).join(', ') || 'nothing'}`);
      const unused = images.filter((path) => !used.has(path)).map(fileNameOf);
      notify(
        store,
        'info',
        'Textures matched',
        [...lines, ...(unused.length > 0 ? [`Not used: ${fewOf(unused)}`] : [])].join('\n'),
      );
    },
  });
}
