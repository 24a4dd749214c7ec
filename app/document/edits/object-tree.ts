import type { Copy } from './edits';
import { parentPath } from './name-paths';

/** What a scene holds, by path. Both lists are in the scene's own order. */
export interface ObjectPaths {
  instances: string[];
  lights: string[];
}

export interface ObjectNode {
  path: string;
  parent: ObjectNode | null;
  children: ObjectNode[];
  /** Places in the scene's lists, or -1. A copy has those of its original. */
  instance: number;
  light: number;
}

/** As many as a file may have, so that doubling a selection again and again cannot fill the memory. */
export const MOST_COPIED_OBJECTS = 2_000_000;

export function* nodesUnder(top: ObjectNode): Generator<ObjectNode> {
  const pending = [top];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    for (let at = node.children.length - 1; at >= 0; at--) pending.push(node.children[at]);
  }
}

/** The hierarchy that the paths spell, with the user's copies. A copy of something that has gone is left out. */
export class ObjectTree {
  readonly roots: ObjectNode[] = [];
  readonly copiedCount: number;
  private readonly nodes = new Map<string, ObjectNode>();

  constructor({ instances, lights }: ObjectPaths, copies: Copy[]) {
    instances.forEach((path, index) => (this.nodeAt(path).instance = index));
    lights.forEach((path, index) => (this.nodeAt(path).light = index));
    const ownCount = this.nodes.size;
    for (const { path, of } of copies) {
      const original = this.get(of);
      if (!original || this.get(path) || this.nodes.size - ownCount > MOST_COPIED_OBJECTS) continue;
      for (const { path: from, instance, light } of [...nodesUnder(original)]) {
        Object.assign(this.nodeAt(path + from.slice(of.length)), { instance, light });
      }
    }
    this.copiedCount = this.nodes.size - ownCount;
  }

  get(path: string): ObjectNode | undefined {
    return this.nodes.get(path);
  }

  /** The nodes of those that are there. */
  all(paths: string[]): ObjectNode[] {
    return paths.flatMap((path) => this.get(path) ?? []);
  }

  private nodeAt(path: string): ObjectNode {
    const known = this.nodes.get(path);
    if (known) return known;
    const above = parentPath(path);
    const parent = above === null ? null : this.nodeAt(above);
    const node = { path, parent, children: [], instance: -1, light: -1 };
    (parent?.children ?? this.roots).push(node);
    this.nodes.set(path, node);
    return node;
  }
}
