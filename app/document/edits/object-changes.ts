// What the user can do to objects. Each gives new edits, and leaves the lists that it does not change the very same.
import { NO_POSE, type Assignment, type ObjectEdit, type SceneEdits } from './edits';
import { parentPath, topmost } from './name-paths';
import { MOST_COPIED_OBJECTS, nodesUnder, type ObjectTree } from './object-tree';
import { Visibility } from './visibility';

type Change = Omit<ObjectEdit, 'path'>;

function withoutDefaults(edit: ObjectEdit): ObjectEdit {
  const defaults: Change = { ...NO_POSE, materials: [] };
  const says = ([name, value]: [string, unknown]) =>
    value !== undefined && JSON.stringify(value) !== JSON.stringify(defaults[name as keyof Change]);
  return Object.fromEntries(Object.entries(edit).filter(says)) as unknown as ObjectEdit;
}

/** An edit that is left with nothing to say goes. */
export function changeObjects(edits: SceneEdits, paths: string[], change: (edit: ObjectEdit) => Change): SceneEdits {
  if (paths.length === 0) return edits;
  const byPath = new Map(edits.objects.map((edit) => [edit.path, edit]));
  for (const path of paths) {
    const before = byPath.get(path) ?? { path };
    const after = withoutDefaults({ ...before, ...change(before) });
    if (Object.keys(after).length > 1) byPath.set(path, after);
    else byPath.delete(path);
  }
  return { ...edits, objects: [...byPath.values()] };
}

export function setHidden(edits: SceneEdits, tree: ObjectTree, paths: string[], hidden: boolean): SceneEdits {
  const rules = new Visibility(tree, edits);
  const present = tree.all(paths).map(({ path }) => path);
  return changeObjects(edits, present, ({ path }) => ({
    hidden: hidden || (rules.fitsPattern(tree.get(path)!) ? false : undefined),
  }));
}

export function showAll(edits: SceneEdits): SceneEdits {
  const marked = edits.objects.filter(({ hidden }) => hidden !== undefined).map(({ path }) => path);
  return { ...changeObjects(edits, marked, () => ({ hidden: undefined })), hiddenPatterns: [], isolated: [] };
}

/** Each copy starts with the edits of its original. `made` are the copies' paths. */
export function duplicate(edits: SceneEdits, tree: ObjectTree, paths: string[]): { edits: SceneEdits; made: string[] } {
  const byPath = new Map(edits.objects.map((edit) => [edit.path, edit]));
  const taken = new Set(edits.copies.map(({ path }) => path));
  const [copies, objects, made] = [[...edits.copies], [...edits.objects], [] as string[]];
  let count = tree.copiedCount;
  for (const original of tree.all(topmost(paths))) {
    const stem = original.path.replace(/\[copy \d+\]$/, '');
    let number = 1;
    while (taken.has(`${stem}[copy ${number}]`) || tree.get(`${stem}[copy ${number}]`)) number++;
    const path = `${stem}[copy ${number}]`;
    taken.add(path);
    made.push(path);
    copies.push({ path, of: original.path });
    for (const node of nodesUnder(original)) {
      if (++count > MOST_COPIED_OBJECTS)
        throw new Error(`A scene holds at most ${MOST_COPIED_OBJECTS.toLocaleString('en')} copied objects.`);
      const edit = byPath.get(node.path);
      if (edit) objects.push({ ...edit, path: path + node.path.slice(original.path.length) });
    }
  }
  if (made.length === 0) return { edits, made };
  const isolated = edits.isolated.length > 0 ? [...edits.isolated, ...made] : edits.isolated;
  return { edits: { ...edits, copies, objects, isolated }, made };
}

/** With no `replaces`, it overrules what was given to the objects under these too. */
export function assignMaterial(edits: SceneEdits, paths: string[], assignment: Assignment): SceneEdits {
  const { replaces } = assignment;
  const tops = new Set(paths);
  const isUnder = (path: string | null): boolean => path !== null && (tops.has(path) || isUnder(parentPath(path)));
  const overruled = edits.objects.filter(({ path, materials }) => materials && isUnder(path)).map(({ path }) => path);
  const cleared = changeObjects(edits, overruled, ({ materials = [] }) => ({
    materials: materials.filter((earlier) => replaces !== undefined && earlier.replaces !== replaces),
  }));
  return changeObjects(cleared, paths, ({ materials = [] }) => ({ materials: [...materials, assignment] }));
}
