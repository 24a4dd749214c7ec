import type { GLTF } from '@gltf-transform/core';
import { IDENTITY, invert, multiply, translation } from '../../document/affine';
import type { Affine, Vec3 } from '../../document/vector';
import { getOrMake } from '../get-or-make';
import { decompose, isSimilarity } from './decompose';
import { nameOf, ordinalOf, stepsOf } from './name-paths';

/** An object, a light or a camera. */
export interface Item {
  /** A name path. */
  id: string;
  /** Takes the place of the path's last step. Such an item is the parent of nothing. */
  name?: string;
  /** To scene space. */
  transform: Affine;
  content: Pick<GLTF.INode, 'mesh' | 'camera' | 'extensions'>;
}

interface Branch {
  name: string;
  ordinal: number;
  item?: Item;
  /** By their step in the path, or else by their item. */
  children?: Map<string | Item, Branch>;
}

const CONTINUES = { tessera: { continues: true } };

function treeOf(items: Item[]): Branch {
  const root: Branch = { name: '', ordinal: 1 };
  const childOf = (parent: Branch, step: string): Branch =>
    getOrMake((parent.children ??= new Map<string | Item, Branch>()), step, () => ({
      name: nameOf(step),
      ordinal: ordinalOf(step),
    }));
  for (const item of items) {
    const steps = stepsOf(item.id);
    const last = steps.pop() ?? 'Object';
    const parent = steps.reduce(childOf, root);
    const own = item.name ? undefined : childOf(parent, last);
    if (own && !own.item) own.item = item;
    else (parent.children ??= new Map()).set(item, { name: item.name || nameOf(last), ordinal: Infinity, item });
  }
  return root;
}

/** In the scene's order, except that namesakes swap places until a reader would number them as before. */
function childrenOf({ children }: Branch): Branch[] {
  const all = [...(children?.values() ?? [])];
  const namesakes = new Map<string, Branch[]>();
  for (const child of all) getOrMake(namesakes, child.name, () => []).push(child);
  for (const group of namesakes.values()) group.sort((a, b) => a.ordinal - b.ordinal || 0).reverse();
  return all.flatMap(({ name }) => namesakes.get(name)?.pop() ?? []);
}

/** A node for each step of the items' name paths. The top ones put `origin` back. */
export function buildNodes(items: Item[], origin: Vec3): { nodes: GLTF.INode[]; roots: number[] } {
  const nodes: GLTF.INode[] = [];

  /** `toParent` is from scene space to the parent's. A mere group stands at `groupFrame`. */
  const add = (branch: Branch, toParent: Affine, groupFrame: Affine): number => {
    const { name, item } = branch;
    // Children cannot undo a flat parent, and would be sheared by a stretched one. So it hands its shape to a child.
    const handsOn = item && branch.children && !isSimilarity(item.transform);
    const frame = handsOn ? translation([3, 7, 11].map((at) => item.transform[at]) as Vec3) : item?.transform;
    const own = frame ?? groupFrame;
    const chain = decompose(multiply(toParent, own));
    const depth = chain.length;
    const toOwn = branch.children ? invert(own) : IDENTITY;
    if (handsOn) chain.push(...decompose(multiply(toOwn, item.transform)));

    const first = nodes.length;
    for (const [link, trs] of chain.entries()) {
      const isLast = link === chain.length - 1;
      nodes.push({
        name,
        ...trs,
        ...(isLast ? item?.content : { children: [first + link + 1] }),
        ...(link > 0 && { extras: CONTINUES }),
      });
    }
    if (branch.children) {
      const holder = nodes[first + depth - 1];
      holder.children = [...(holder.children ?? []), ...childrenOf(branch).map((child) => add(child, toOwn, own))];
    }
    return first;
  };

  const roots = childrenOf(treeOf(items)).map((branch) => add(branch, translation(origin), IDENTITY));
  return { nodes, roots };
}
