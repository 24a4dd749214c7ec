import { keepingLast } from '../last-result';
import type { Material } from '../material';
import type { PointStyle } from '../points';
import type { CachedFile, Scene } from '../scene';
import { editedMaterials, inClay, mapKey } from './edited-materials';
import { editedObjects } from './edited-objects';
import type { ImportedMaps, MaterialEdit, SceneEdits } from './edits';
import { REFERENCE_MATERIALS } from './references';
import { stockOf, type Sources } from './stock';

/** All the files that a document rests on, as imported. */
export interface ImportedFiles extends Sources {
  maps?: ImportedMaps;
}

export const NO_MAPS: ImportedMaps = {};

/** Without clay, and without the references' own. */
export const materialsOf = keepingLast((scene: Scene, edits: MaterialEdit[], maps: ImportedMaps) =>
  editedMaterials(scene.materials, edits, (request) => maps[mapKey(request)]?.id),
);

let lastIds = new Set<string>();

/** The same set for as long as the ids are the same, so that tuning a material does not place every object again. */
export function idsOf(materials: Material[]): Set<string> {
  if (materials.length !== lastIds.size || !materials.every(({ id }) => lastIds.has(id)))
    lastIds = new Set(materials.map(({ id }) => id));
  return lastIds;
}

const looksOf = keepingLast(
  (scene: Scene, edited: Material[], maps: ImportedMaps, clay: boolean, hasReferences: boolean) => {
    const shown = clay ? edited.map(inClay) : edited;
    const read = new Set(edited.flatMap(({ textures }) => Object.values(textures).map(({ texture }) => texture)));
    // The file's own stay on the device, so that undoing an edit uploads nothing.
    const textures = new Map<string, CachedFile>(scene.textures.map((file) => [file.id, file]));
    for (const map of Object.values(maps))
      if (map && read.has(map.id)) textures.set(map.id, { id: map.id, file: map.file });
    return { materials: hasReferences ? [...shown, ...REFERENCE_MATERIALS] : shown, textures: [...textures.values()] };
  },
);

const meshesOf = keepingLast(({ meshes }: Scene, props: Sources['props']) =>
  props
    ? [...meshes, ...[props.ball, props.square].filter((prop) => !meshes.some(({ id }) => id === prop.id))]
    : meshes,
);

const hasClouds = keepingLast(({ meshes }: Scene) => meshes.some(({ cloud }) => cloud));

/** Clay shows form alone, so it takes the points' colours away too. */
const shownPointStyle = ({ pointStyle, clay }: SceneEdits): PointStyle =>
  clay ? { ...pointStyle, colorBy: 'material' } : pointStyle;

function touchesObjects({ objects, copies, hiddenPatterns, isolated, references }: SceneEdits): boolean {
  return references !== null || [objects, copies, hiddenPatterns, isolated].some((list) => list.length > 0);
}

/**
 * The scene as the edits leave it. Its bounds stay the file's, so that lamps and the ground hold still. What has not
 * changed since the last call is the very same list.
 */
export function editedScene(files: ImportedFiles, edits: SceneEdits): Scene {
  const { scene, props, maps = NO_MAPS } = files;
  const { objects, hiddenPatterns, isolated, clay, references } = edits;
  const materials = materialsOf(scene, edits.materials, maps);
  return {
    ...scene,
    meshes: meshesOf(scene, props),
    ...looksOf(scene, materials, maps, clay, references !== null),
    ...(hasClouds(scene) && { pointStyle: shownPointStyle(edits) }),
    ...(touchesObjects(edits) &&
      editedObjects(stockOf(files, edits), objects, hiddenPatterns, isolated, idsOf(materials))),
  };
}
