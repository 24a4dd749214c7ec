// What the user can do to materials.
import { namesOf, omit } from '../fields';
import type { Material, MaterialValues, TextureRole } from '../material';
import type { MapEdit, MaterialEdit, SceneEdits } from './edits';
import { changeObjects } from './object-changes';

/** A material's look, apart from which material it is. */
export type MaterialLook = Omit<MaterialEdit, 'id' | 'name'>;

/** No id from a file has a second opening bracket. */
const ADDED_PREFIX = '[[added]]/';

function withoutEmptyParts(edit: MaterialEdit): MaterialEdit {
  const isEmpty = (value: unknown) =>
    value === undefined || (value instanceof Object && Object.keys(value).length === 0);
  return omit(
    edit,
    namesOf(edit).filter((name) => isEmpty(edit[name])),
  ) as MaterialEdit;
}

/** An edit that is left with nothing to say goes. */
export function changeMaterial(
  edits: SceneEdits,
  id: string,
  change: (edit: MaterialEdit) => MaterialEdit,
): SceneEdits {
  const at = edits.materials.findIndex((edit) => edit.id === id);
  const after = withoutEmptyParts(change(edits.materials[at] ?? { id }));
  const kept = Object.keys(after).length > 1 ? [after] : [];
  return { ...edits, materials: at < 0 ? [...edits.materials, ...kept] : edits.materials.toSpliced(at, 1, ...kept) };
}

export function lookOfMaterial({ materials }: SceneEdits, id: string): MaterialLook {
  const { base = id, values, maps, mapping }: MaterialEdit = materials.find((edit) => edit.id === id) ?? { id };
  return { base, values, maps, mapping };
}

export function giveLook(edits: SceneEdits, id: string, look: MaterialLook): SceneEdits {
  return changeMaterial(edits, id, ({ name }) => ({
    id,
    name,
    ...look,
    base: look.base === id ? undefined : look.base,
  }));
}

export function addMaterial(edits: SceneEdits, wanted: string, look: MaterialLook): { edits: SceneEdits; id: string } {
  let name = wanted;
  for (let number = 2; edits.materials.some((edit) => edit.name === name); number++) name = `${wanted} ${number}`;
  const id = ADDED_PREFIX + name;
  return { id, edits: changeMaterial(edits, id, () => ({ id, name, ...look })) };
}

/** A file's material goes back to the file's values. An added one goes, and its objects get their own back. */
export function resetMaterial(edits: SceneEdits, id: string): SceneEdits {
  const isAdded = edits.materials.some((edit) => edit.id === id && edit.name !== undefined);
  const users = edits.objects.filter(({ materials }) => isAdded && materials?.some(({ material }) => material === id));
  const freed = changeObjects(
    edits,
    users.map(({ path }) => path),
    ({ materials }) => ({
      materials: materials?.filter(({ material }) => material !== id),
    }),
  );
  return changeMaterial(freed, id, () => ({ id }));
}

/** Drops the added materials that `after` has taken off their last object. */
export function withoutOrphans(before: SceneEdits, after: SceneEdits): SceneEdits {
  const usedIn = ({ objects }: SceneEdits) =>
    new Set(objects.flatMap(({ materials = [] }) => materials.map(({ material }) => material)));
  const [was, is] = [usedIn(before), usedIn(after)];
  const materials = after.materials.filter(({ id, name }) => name === undefined || is.has(id) || !was.has(id));
  return materials.length === after.materials.length ? after : { ...after, materials };
}

/** A map multiplies its factor, so these let a new one show as it is. */
function valuesFor(role: TextureRole, { alphaMode, emission }: Material): Partial<MaterialValues> {
  const values: Partial<Record<TextureRole, Partial<MaterialValues>>> = {
    baseColor: { baseColor: [1, 1, 1] },
    opacity: { opacity: 1, alphaMode: alphaMode === 'opaque' ? 'blend' : alphaMode },
    emissive: { emission: [0, 0, 0].fill(Math.max(...emission) || 1) as Material['emission'] },
    specularColor: { specularColor: [1, 1, 1] },
    sheenColor: { sheenColor: [1, 1, 1] },
    diffuseTransmissionColor: { diffuseTransmissionColor: [1, 1, 1] },
    ...{ normal: {}, clearcoatNormal: {}, bump: {}, iridescenceThickness: {} },
  };
  return values[role] ?? { [role]: 1 };
}

/** `material` is as the edits have left it so far. */
export function giveMap(edits: SceneEdits, material: Material, role: TextureRole, map: MapEdit): SceneEdits {
  return changeMaterial(edits, material.id, (edit) => ({
    ...edit,
    values: { ...edit.values, ...valuesFor(role, material) },
    maps: { ...edit.maps, [role]: map },
  }));
}
