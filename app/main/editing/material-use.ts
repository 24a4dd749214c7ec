import { editedObjects } from '../../document/edits/edited-objects';
import { idsOf } from '../../document/edits/edited-scene';
import type { ObjectEdit, SceneEdits } from '../../document/edits/edits';
import { stockOf, type Sources, type Stock } from '../../document/edits/stock';
import { keepingLast } from '../../document/last-result';
import type { Material } from '../../document/material';
import type { MeshFile } from '../../document/scene';
import { materialUse, type MaterialUse } from '../../document/shapes';

/** The edits go as text, so that a drag, which changes them all the time, does not walk the scene again. */
const lastUse = keepingLast((stock: Stock, meshes: MeshFile[], objects: string, editable: Set<string>, id: string) => {
  const edits = JSON.parse(objects) as ObjectEdit[];
  const { instances } = edits.length > 0 ? editedObjects(stock, edits, [], [], editable) : stock;
  return materialUse({ meshes, instances }, id);
});

/** What one of `all` the materials lies on, hidden or not. The user's scaling counts only if it scatters. */
export function editedUse(sources: Sources, edits: SceneEdits, all: Material[], id: string): MaterialUse {
  const scatters = all.some((material) => material.id === id && material.subsurface);
  const objects = edits.objects.flatMap(({ path, materials, scale }) =>
    materials || (scatters && scale) ? { path, materials, ...(scatters && { scale }) } : [],
  );
  return lastUse(stockOf(sources, edits), sources.scene.meshes, JSON.stringify(objects), idsOf(all), id);
}
