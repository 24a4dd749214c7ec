// The page's copy of the scene's objects and materials, and of the edits and the selection that main owns.
import { create } from 'zustand';
import { editedMaterials, mapKey } from '../../app/document/edits/edited-materials';
import { NO_EDITS, type Copy, type MaterialEdit, type SceneEdits } from '../../app/document/edits/edits';
import { ObjectTree, type ObjectPaths } from '../../app/document/edits/object-tree';
import { REFERENCE_PATHS } from '../../app/document/edits/references';
import { keepingLast } from '../../app/document/last-result';
import type { Material } from '../../app/document/material';
import type { EditRequest } from '../../app/protocol/edit-requests';
import type { Selection } from '../../app/protocol/window-state';

interface SceneState {
  objects: ObjectPaths;
  /** The files' own. */
  materials: Material[];
  edits: SceneEdits;
  selection: Selection;
}

export const useSceneState = create<SceneState>(() => ({
  objects: { instances: [], lights: [] },
  materials: [],
  edits: NO_EDITS,
  selection: { paths: [], frame: null, materials: [], material: null },
}));

const sameOr = (old: string[], next: string[]) =>
  old.length === next.length && old.every((item, at) => item === next[at]) ? old : next;

export function followScene(): void {
  const { tessera } = window;
  tessera.onObjects((objects) => useSceneState.setState({ objects }));
  tessera.onMaterials((materials) => useSceneState.setState({ materials }));
  tessera.onEdits((change) => useSceneState.setState(({ edits }) => ({ edits: { ...edits, ...change } })));
  tessera.onSelection((next) =>
    useSceneState.setState(({ selection: { paths, materials } }) => ({
      selection: { ...next, paths: sameOr(paths, next.paths), materials: sameOr(materials, next.materials) },
    })),
  );
}

const lastTree = keepingLast(
  ({ instances, lights }: ObjectPaths, copies: Copy[], hasReferences: boolean) =>
    new ObjectTree({ instances: hasReferences ? [...instances, ...REFERENCE_PATHS] : instances, lights }, copies),
);
const lastMaterials = keepingLast((own: Material[], edits: MaterialEdit[]) => editedMaterials(own, edits, mapKey));

export const treeOf = ({ objects, edits }: SceneState): ObjectTree =>
  lastTree(objects, edits.copies, edits.references !== null);

/** As the edits leave them. */
export const materialsOf = ({ materials, edits }: SceneState): Material[] => lastMaterials(materials, edits.materials);

export function edit(request: EditRequest): void {
  void window.tessera.edit(request);
}

export function selectObjects(paths: string[], material?: string): void {
  void window.tessera.select({ paths, material });
}

/** Adds it to the selection, or takes it out. */
export function toggleSelected(path: string): void {
  const { paths } = useSceneState.getState().selection;
  selectObjects(paths.includes(path) ? paths.filter((other) => other !== path) : [...paths, path]);
}
