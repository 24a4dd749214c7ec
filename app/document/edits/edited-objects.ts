import { multiply } from '../affine';
import { transformBounds } from '../bounds';
import { keepingLast } from '../last-result';
import { movedLight, type Light } from '../light';
import type { Instance } from '../scene';
import type { Affine, Bounds } from '../vector';
import type { Assignment, ObjectEdit } from './edits';
import type { ObjectNode } from './object-tree';
import { transformOf } from './poses';
import type { Stock } from './stock';
import { Visibility } from './visibility';

/** Nested edits can multiply past what the tracer takes. Such an object is left out. */
const FARTHEST = 1e14;

const isInRange = ({ min, max }: Bounds): boolean => [...min, ...max].every((value) => Math.abs(value) < FARTHEST);

function assigned(own: string, assignments: Assignment[]): string {
  return assignments.findLast(({ replaces = own }) => replaces === own)?.material ?? own;
}

/** What shows. An instance that no edit touches stays the very same object. `materialIds` are those that exist. */
export const editedObjects = keepingLast(
  (stock: Stock, objects: ObjectEdit[], hiddenPatterns: string[], isolated: string[], materialIds: Set<string>) => {
    const rules = new Visibility(stock.tree, { objects, hiddenPatterns, isolated });
    const instances: Instance[] = [];
    const lights: Light[] = [];

    function place(id: string, own: Instance, moved: Affine | null, assignments: Assignment[]): void {
      if (id === own.id && !moved && assignments.length === 0) return void instances.push(own);
      const materials =
        assignments.length > 0 ? own.materials.map((material) => assigned(material, assignments)) : own.materials;
      const after = (transform: Affine): Affine => (moved ? multiply(moved, transform) : transform);
      instances.push({
        ...{ id, mesh: own.mesh, materials, transform: after(own.transform) },
        ...(own.motion && { motion: own.motion.map(after) }),
      });
    }

    function visit(node: ObjectNode, above: Affine | null, inherited: Assignment[]): void {
      if (rules.isDeleted(node) || rules.isHidden(node)) return;
      const edit = rules.editOf(node);
      const own = transformOf(stock, node, edit);
      const moved = above && own ? multiply(above, own) : (above ?? own);
      if (own && !isInRange(transformBounds(moved!, stock.boundsOf(node)))) return;
      const given = edit?.materials?.filter(({ material }) => materialIds.has(material));
      const assignments = given ? [...inherited, ...given] : inherited;
      if (node.instance >= 0 && !rules.isShutOut(node))
        place(node.path, stock.instances[node.instance], moved, assignments);
      if (node.light >= 0) {
        const light = { ...stock.lights[node.light], id: node.path };
        lights.push(moved ? movedLight(light, moved) : light);
      }
      for (const child of node.children) visit(child, moved, assignments);
    }

    for (const root of stock.tree.roots) visit(root, null, []);
    return { instances, lights };
  },
);

/** Of all under these objects, whether it shows or not. `assigning` are the edits that give materials. */
export function materialsUnder(
  stock: Stock,
  assigning: ObjectEdit[],
  tops: ObjectNode[],
  materialIds: Set<string>,
): string[] {
  const given = new Map(
    assigning.map(({ path, materials = [] }) => [path, materials.filter(({ material }) => materialIds.has(material))]),
  );
  const inheritedBy = (node: ObjectNode | null): Assignment[] =>
    node ? [...inheritedBy(node.parent), ...(given.get(node.path) ?? [])] : [];
  const found = new Set<string>();
  function visit(node: ObjectNode, inherited: Assignment[]): void {
    const assignments = given.has(node.path) ? [...inherited, ...given.get(node.path)!] : inherited;
    if (node.instance >= 0)
      for (const own of stock.instances[node.instance].materials) found.add(assigned(own, assignments));
    for (const child of node.children) visit(child, assignments);
  }
  for (const top of tops) visit(top, inheritedBy(top.parent));
  return [...found].filter((id) => materialIds.has(id));
}
