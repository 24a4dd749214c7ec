// The outliner's rows, of which only those in view are ever rendered.
import { create } from 'zustand';
import { nameOf, namePattern, parentPath } from '../../app/document/edits/name-paths';
import type { ObjectNode, ObjectTree } from '../../app/document/edits/object-tree';

export interface Row {
  node: ObjectNode;
  depth: number;
  /** Undefined if it has nothing to unfold. */
  isOpen?: boolean;
}

/** By path. What the user has not touched follows `opensByItself`. */
export const useUnfolded = create<{ chosen: Map<string, boolean> }>(() => ({ chosen: new Map() }));

export function setUnfolded(paths: string[], isOpen: boolean): void {
  useUnfolded.setState(({ chosen }) => ({
    chosen: new Map([...chosen, ...paths.map((path) => [path, isOpen] as const)]),
  }));
}

export function reveal(path: string): void {
  const above: string[] = [];
  for (let parent = parentPath(path); parent !== null; parent = parentPath(parent)) above.push(parent);
  if (above.some((parent) => !useUnfolded.getState().chosen.get(parent))) setUnfolded(above, true);
}

/** Exporters wrap a model in nodes that hold nothing else. */
const opensByItself = (node: ObjectNode, tree: ObjectTree): boolean =>
  (node.parent?.children ?? tree.roots).length === 1;

function walk(tree: ObjectTree, deleted: Set<string>, visit: (node: ObjectNode, depth: number) => boolean): void {
  const descend = (nodes: ObjectNode[], depth: number): void => {
    for (const node of nodes) if (!deleted.has(node.path) && visit(node, depth)) descend(node.children, depth + 1);
  };
  descend(tree.roots, 0);
}

export function treeRows(tree: ObjectTree, deleted: Set<string>, chosen: Map<string, boolean>): Row[] {
  const rows: Row[] = [];
  walk(tree, deleted, (node, depth) => {
    const isOpen = node.children.length > 0 ? (chosen.get(node.path) ?? opensByItself(node, tree)) : undefined;
    rows.push({ node, depth, isOpen });
    return isOpen ?? false;
  });
  return rows;
}

/** A flat list. */
export function matchingRows(tree: ObjectTree, deleted: Set<string>, pattern: string): Row[] {
  const fits = namePattern(pattern);
  const rows: Row[] = [];
  walk(tree, deleted, (node) => {
    if (fits(nameOf(node.path))) rows.push({ node, depth: 0 });
    return true;
  });
  return rows;
}
