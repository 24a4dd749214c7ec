import { NO_POSE, type Pose, type SceneEdits } from '../../document/edits/edits';
import { topmost } from '../../document/edits/name-paths';
import { changeObjects, duplicate, setHidden, showAll } from '../../document/edits/object-changes';
import type { ObjectTree } from '../../document/edits/object-tree';
import type { Gesture } from '../../document/edits/poses';
import { REFERENCES_PATH, referencesInView } from '../../document/edits/references';
import { stockOf } from '../../document/edits/stock';
import { strayEdits, withoutStrayEdits } from '../../document/edits/stray-edits';
import { aspectOf, type MainStore } from '../state/store';
import { changeEdits } from './edit-store';
import { placedOf, select, selectionOf } from './selection';

/** What the user does to objects, and mostly to the selected ones. */
export class ObjectEditing {
  private drag: { step: number; objects: SceneEdits['objects'] } | undefined;

  constructor(private readonly store: MainStore) {}

  selectAll(): void {
    const { content, document } = this.store.getState();
    if (content)
      select(
        this.store,
        stockOf(content, document.edits).tree.roots.map(({ path }) => path),
      );
  }

  setHidden(hidden: boolean, paths = this.selected): void {
    this.change((edits, tree) => setHidden(edits, tree, paths, hidden));
  }

  hidePattern(pattern: string, hidden: boolean): void {
    this.change((edits) => {
      const others = edits.hiddenPatterns.filter((other) => other !== pattern);
      return { ...edits, hiddenPatterns: hidden ? [...others, pattern] : others };
    });
  }

  toggleIsolation(): void {
    this.change((edits) => ({ ...edits, isolated: edits.isolated.length > 0 ? [] : this.selected }));
  }

  showAll(): void {
    this.change(showAll);
  }

  delete(): void {
    const { selected } = this;
    select(this.store, []);
    this.change((edits) => changeObjects(edits, selected, () => ({ deleted: true })));
  }

  /** The copies become the selection. */
  duplicate(): void {
    let made: string[] = [];
    this.change((before, tree) => {
      const result = duplicate(before, tree, this.selected);
      made = result.made;
      return result.edits;
    });
    select(this.store, made);
  }

  setPose(change: Partial<Pose> = NO_POSE): void {
    this.change((edits) => changeObjects(edits, this.selected, () => change));
  }

  /** Gestures of the same `step` are one drag, and each counts from where that began. */
  applyGesture(gesture: Gesture, step: number): void {
    changeEdits(this.store, (edits, content) => {
      if (this.drag?.step !== step) this.drag = { step, objects: edits.objects };
      const poses = placedOf(content, { ...edits, objects: this.drag.objects }, this.selected).posesAfter(gesture);
      return changeObjects(edits, [...poses.keys()], ({ path }) => poses.get(path)!);
    });
  }

  /** They come back whole and in view, whatever was done to them before. */
  toggleReferences(): void {
    const state = this.store.getState();
    changeEdits(this.store, (edits, { scene }) => {
      const isOther = ({ path }: { path: string }) => !path.startsWith(REFERENCES_PATH);
      const references = edits.references
        ? null
        : referencesInView(state.document.camera, aspectOf(state), scene.origin);
      return { ...edits, references, objects: edits.objects.filter(isOther), copies: edits.copies.filter(isOther) };
    });
  }

  dropStrayEdits(): void {
    changeEdits(this.store, (edits, content) => withoutStrayEdits(edits, strayEdits(content, edits)));
  }

  private get selected(): string[] {
    return topmost(selectionOf(this.store.getState()).paths);
  }

  private change(change: (edits: SceneEdits, tree: ObjectTree) => SceneEdits): void {
    changeEdits(this.store, (edits, content) => change(edits, stockOf(content, edits).tree));
  }
}
