import { multiply } from '../affine';
import { keepingLast } from '../last-result';
import { movedLight, type Light } from '../light';
import type { Instance } from '../scene';
import type { Affine } from '../vector';
import type { Assignment, ObjectEdit } from './edits';
import type { ObjectNode } from './object-tree';
import { transformOf } from './poses';
import type { Stock } from './stock';
import { Visibility } from './visibility';

/** Nested edits can multiply past what the tracer takes. Such an object is left out. */
const FARTHEST = 1e14;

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
      const materials = own.materials.map((material) => assigned(material, assignments));
      const instance = {
        id,
        mesh: own.mesh,
        materials,
        transform: moved ? multiply(moved, own.transform) : own.transform,
      };
      const { min, max } = stock.boundsOfInstance(instance);
      if ([instance.transform, min, max].every((values) => values.every((value) => Math.abs(value) < FARTHEST)))
        instances.push(instance);
    }

    function visit(node: ObjectNode, above: Affine | null, inherited: Assignment[]): void {
      if (rules.isDeleted(node) || rules.isHidden(node)) return;
      const edit = rules.editOf(node);
      const own = transformOf(stock, node, edit);
      const moved = above && own ? multiply(above, own) : (above ?? own);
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
