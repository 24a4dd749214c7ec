import type { MaterialEdit, SceneEdits } from '../../document/edits/edits';
import {
  addMaterial,
  changeMaterial,
  giveLook,
  lookOfMaterial,
  resetMaterial,
  withoutOrphans,
  type MaterialLook,
} from '../../document/edits/material-changes';
import { assignMaterial } from '../../document/edits/object-changes';
import { presetNamed, presetValues } from '../../document/edits/presets';
import { stockOf } from '../../document/edits/stock';
import { omit } from '../../document/fields';
import type { Material } from '../../document/material';
import type { Content } from '../../protocol/child-calls';
import type { EditRequest, EditTarget } from '../../protocol/edit-requests';
import { changeEdits, pickAt, type EditingParts } from './edit-store';
import { instancesUnder, materialsIn, select, selectionOf } from './selection';

type RequestOf<Type> = Extract<EditRequest, { type: Type }>;

/** Objects, and which of their materials is meant. Without one, all are. */
interface Surfaces {
  paths: string[];
  material?: string;
}

function assigned(
  content: Content,
  edits: SceneEdits,
  { paths, material: old }: Surfaces,
  material: string,
): SceneEdits {
  if (old === undefined) return assignMaterial(edits, paths, { material });
  const stock = stockOf(content, edits);
  const instances = instancesUnder(content, edits, paths);
  const isWhole =
    instances.length === paths.length && stock.tree.all(paths).every(({ children }) => children.length === 0);
  if (isWhole && instances.every(({ materials }) => materials.every((id) => id === old)))
    return assignMaterial(edits, paths, { material });
  const usersOfOwn = new Map<string, Set<string>>();
  for (const { id, materials } of instances) {
    stock.instances[stock.tree.get(id)!.instance].materials.forEach((own, slot) => {
      if (materials[slot] === old) usersOfOwn.set(own, (usersOfOwn.get(own) ?? new Set<string>()).add(id));
    });
  }
  return [...usersOfOwn].reduce(
    (next, [replaces, users]) => assignMaterial(next, [...users], { replaces, material }),
    edits,
  );
}

export const presetLook = (name: string, replaced?: Material): MaterialLook => ({
  base: null,
  values: presetValues(presetNamed(name), replaced),
});

export class MaterialEditing {
  constructor(private readonly parts: EditingParts) {}

  /** Does nothing if the material has gone meanwhile. */
  change(id: string, change: (edit: MaterialEdit) => Partial<MaterialEdit>): void {
    const { store } = this.parts;
    if (this.exists(id))
      changeEdits(store, (edits) => changeMaterial(edits, id, (edit) => ({ ...edit, ...change(edit) })));
  }

  changeMap({ id, role, change }: RequestOf<'change-map'>): void {
    this.change(id, ({ maps = {} }) => {
      const map = maps[role];
      if (change === 'reset') return { maps: omit(maps, [role]) };
      return {
        maps: change === 'empty' ? { ...maps, [role]: null } : map ? { ...maps, [role]: { ...map, ...change } } : maps,
      };
    });
  }

  reset(id: string): void {
    changeEdits(this.parts.store, (edits) => resetMaterial(edits, id));
  }

  copy(): void {
    const state = this.parts.store.getState();
    const { material } = selectionOf(state);
    if (material !== null)
      this.parts.store.setState({ copiedMaterial: lookOfMaterial(state.document.edits, material) });
  }

  paste(): void {
    const { store } = this.parts;
    const { copiedMaterial } = store.getState();
    const { material } = selectionOf(store.getState());
    if (copiedMaterial && material !== null) changeEdits(store, (edits) => giveLook(edits, material, copiedMaterial));
  }

  split(id: string): void {
    const state = this.parts.store.getState();
    const { paths } = selectionOf(state);
    const original = materialsIn(state).find((material) => material.id === id);
    if (!original || paths.length === 0) return;
    this.assign({ paths, material: id }, (edits) =>
      addMaterial(edits, `${original.name} copy`, lookOfMaterial(edits, id)),
    );
  }

  /** With no object to go on, a preset restyles the material in the editor. */
  async give({ material, target }: RequestOf<'give-material'>): Promise<void> {
    const surfaces = await this.surfacesOf(target);
    if (!surfaces) return;
    const replaced = this.materialOn(surfaces);
    if (surfaces.paths.length === 0) {
      const { material: id } = surfaces;
      if (id === undefined) throw new Error('Select an object first, or drag the material onto one.');
      if ('preset' in material)
        changeEdits(this.parts.store, (edits) => giveLook(edits, id, presetLook(material.preset, replaced)));
    } else if ('preset' in material) {
      this.assign(surfaces, (edits) => addMaterial(edits, material.preset, presetLook(material.preset, replaced)));
    } else if (this.exists(material.id)) {
      this.assign(surfaces, (edits) => ({ edits, id: material.id }));
    }
  }

  private exists(id: string): boolean {
    return materialsIn(this.parts.store.getState()).some((material) => material.id === id);
  }

  /** The one that is meant, or else the first. */
  private materialOn({ paths, material }: Surfaces): Material | undefined {
    const state = this.parts.store.getState();
    const id =
      material ?? (state.content && instancesUnder(state.content, state.document.edits, paths).at(0)?.materials[0]);
    return materialsIn(state).find((one) => one.id === id);
  }

  private async surfacesOf(target: EditTarget): Promise<Surfaces | null> {
    if (target && 'path' in target) return { paths: [target.path] };
    if (target) {
      const picked = await pickAt(this.parts, target);
      return picked && { paths: [picked.path], material: picked.material };
    }
    const state = this.parts.store.getState();
    const { paths, material, materials } = selectionOf(state);
    const isOneMesh = state.content !== null && instancesUnder(state.content, state.document.edits, paths).length === 1;
    const isOnePart = material !== null && (paths.length === 0 || (isOneMesh && materials.includes(material)));
    return isOnePart ? { paths, material } : { paths };
  }

  private assign(surfaces: Surfaces, provide: (edits: SceneEdits) => { edits: SceneEdits; id: string }): void {
    let given: string | undefined;
    changeEdits(this.parts.store, (before, content) => {
      const { edits, id } = provide(before);
      given = id;
      return withoutOrphans(before, assigned(content, edits, surfaces, id));
    });
    select(this.parts.store, surfaces.paths, given);
  }
}
