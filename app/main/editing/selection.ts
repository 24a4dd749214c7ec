import { emptyBounds, isEmptyBounds, joinBounds } from '../../document/bounds';
import { materialsUnder } from '../../document/edits/edited-objects';
import { editedScene, idsOf, materialsOf, NO_MAPS } from '../../document/edits/edited-scene';
import type { ObjectEdit, SceneEdits } from '../../document/edits/edits';
import { topmost } from '../../document/edits/name-paths';
import { nodesUnder } from '../../document/edits/object-tree';
import { Placed } from '../../document/edits/poses';
import { stockOf, type Stock } from '../../document/edits/stock';
import { Visibility } from '../../document/edits/visibility';
import { keepingLast } from '../../document/last-result';
import type { Material } from '../../document/material';
import type { Instance } from '../../document/scene';
import type { Bounds } from '../../document/vector';
import type { Content } from '../../protocol/child-calls';
import type { Selection } from '../../protocol/window-state';
import type { MainState, MainStore } from '../state/store';
import { editedUse } from './material-use';

const NOTHING_SELECTED: Selection = { paths: [], frame: null, materials: [], material: null };

/** Those that the user can edit, as the edits leave them. */
export function materialsIn({ content, document }: MainState): Material[] {
  return content ? materialsOf(content.scene, document.edits.materials, content.maps ?? NO_MAPS) : [];
}

/** What shows of these objects and of all under them. */
export function instancesUnder(content: Content, edits: SceneEdits, paths: string[]): Instance[] {
  if (paths.length === 0) return [];
  const tops = stockOf(content, edits).tree.all(topmost(paths));
  const under = new Set(tops.flatMap((top) => [...nodesUnder(top)].map(({ path }) => path)));
  return editedScene(content, edits).instances.filter(({ id }) => under.has(id));
}

export function placedOf(content: Content, edits: SceneEdits, paths: string[]): Placed {
  const stock = stockOf(content, edits);
  return new Placed(stock, edits.objects, stock.tree.all(topmost(paths)));
}

function presentOf(content: Content, edits: SceneEdits, paths: string[]): string[] {
  if (paths.length === 0) return paths;
  const { tree } = stockOf(content, edits);
  const rules = new Visibility(tree, edits);
  const present = tree.all(paths).filter((node) => !rules.isOrIsUnder(node, (one) => rules.isDeleted(one)));
  return present.length === paths.length ? paths : present.map(({ path }) => path);
}

/** The edits go as text, so that a drag, which changes them all the time, does not walk the selection again. */
const lastMaterials = keepingLast((stock: Stock, assigning: string, paths: string[], editable: Set<string>) =>
  materialsUnder(stock, JSON.parse(assigning) as ObjectEdit[], stock.tree.all(topmost(paths)), editable),
);

const lastSelection = keepingLast(
  (content: Content, edits: SceneEdits, selected: MainState['selected'], all: Material[]): Selection => {
    const paths = presentOf(content, edits, selected.paths);
    const editable = idsOf(all);
    const assigning = JSON.stringify(
      edits.objects.flatMap(({ path, materials }) => (materials ? { path, materials } : [])),
    );
    const materials = paths.length > 0 ? lastMaterials(stockOf(content, edits), assigning, paths, editable) : [];
    const chosen = selected.material !== undefined && editable.has(selected.material) ? selected.material : null;
    const placed = paths.length > 0 ? placedOf(content, edits, paths) : null;
    const material = chosen ?? materials.at(0) ?? (all.length === 1 ? all[0].id : null);
    const use = material === null ? undefined : editedUse(content, edits, all, material);
    return { paths, frame: placed && { center: placed.center(), axes: placed.axes() }, materials, material, use };
  },
);

/** Without the objects that have gone since they were selected. */
export function selectionOf(state: MainState): Selection {
  const { content, document, selected } = state;
  return content ? lastSelection(content, document.edits, selected, materialsIn(state)) : NOTHING_SELECTED;
}

export function select(store: MainStore, paths: string[], material?: string): void {
  store.setState({ selected: { paths, material } });
}

/** Null if none of the objects shows. */
export function boundsOfShown(content: Content, edits: SceneEdits, paths: string[]): Bounds | null {
  const bounds = emptyBounds();
  const stock = stockOf(content, edits);
  for (const instance of instancesUnder(content, edits, paths)) joinBounds(bounds, stock.boundsOfInstance(instance));
  return isEmptyBounds(bounds) ? null : bounds;
}
