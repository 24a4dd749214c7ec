import type { ObjectEdit, SceneEdits } from './edits';
import { isWithin, nameOf, namePattern } from './name-paths';
import type { ObjectNode, ObjectTree } from './object-tree';
import { REFERENCES_PATH } from './references';

type Rules = Pick<SceneEdits, 'objects' | 'hiddenPatterns' | 'isolated'>;

/** What the edits say about each object of a tree. */
export class Visibility {
  private readonly edits: Map<string, ObjectEdit>;
  private readonly patterns: ((name: string) => boolean)[];
  private readonly isolated: Set<ObjectNode>;

  constructor(tree: ObjectTree, { objects, hiddenPatterns, isolated }: Rules) {
    this.edits = new Map(objects.map((edit) => [edit.path, edit]));
    this.patterns = hiddenPatterns.map(namePattern);
    const alone = tree.all(isolated).filter((node) => !this.isOrIsUnder(node, (one) => this.isDeleted(one)));
    this.isolated = new Set(alone);
  }

  editOf({ path }: ObjectNode): ObjectEdit | undefined {
    return this.edits.get(path);
  }

  /** These three do not look at its ancestors. */
  isDeleted(node: ObjectNode): boolean {
    return this.editOf(node)?.deleted ?? false;
  }

  isHidden(node: ObjectNode): boolean {
    return this.editOf(node)?.hidden ?? this.fitsPattern(node);
  }

  fitsPattern({ path }: ObjectNode): boolean {
    return this.patterns.some((fits) => fits(nameOf(path)));
  }

  /** Whether others are isolated, and it is not. */
  isShutOut(node: ObjectNode): boolean {
    if (this.isolated.size === 0 || isWithin(node.path, REFERENCES_PATH)) return false;
    return !this.isOrIsUnder(node, (one) => this.isolated.has(one));
  }

  isOrIsUnder(node: ObjectNode | null, test: (node: ObjectNode) => boolean): boolean {
    while (node && !test(node)) node = node.parent;
    return node !== null;
  }
}
