import { isDeepStrictEqual } from 'node:util';
import type { SceneDocument } from '../../document/document';
import { mapKey, mapRequestsOf } from '../../document/edits/edited-materials';
import type { Loader } from '../loading/loader';
import { isSameWork, withWorkOf } from '../state/snapshot';
import { placeCamera, type MainStore } from '../state/store';

const MOST_STEPS = 500;

/**
 * Undo and redo. It watches the store, so no edit can be left out. A step runs from one `beginStep` to the next, which
 * makes a drag one step, and joins what follows by itself, such as a new exposure, to its cause.
 */
export class History {
  /** Tells one step from the next. */
  stepCount = 0;
  private steps: SceneDocument[] = [];
  private index = 0;
  private isStepOpen = false;
  private isTravelling = false;
  private travels = Promise.resolve();
  private readonly looks = new Map<number, SceneDocument>();

  constructor(
    private readonly store: MainStore,
    private readonly loader: Loader,
  ) {
    store.subscribe(({ document, opened, isPreviewing }, before) => {
      if (opened && opened !== before.opened) this.startAfresh(opened);
      const isNews = document !== before.document || opened !== before.opened;
      if (opened && isNews && !isPreviewing && !this.isTravelling) this.record(document);
    });
  }

  beginStep(): void {
    this.isStepOpen = false;
    this.stepCount++;
  }

  undo(): Promise<void> {
    return this.travel(-1);
  }

  redo(): Promise<void> {
    return this.travel(1);
  }

  keepLook(id: number): void {
    this.looks.set(id, this.store.getState().document);
  }

  /** With its camera. It is an edit like any other. */
  async restoreLook(id: number): Promise<void> {
    const look = this.looks.get(id);
    if (!look) throw new Error('That snapshot is of a scene that is no longer open.');
    if (await this.bringBack({ ...look, views: this.store.getState().document.views }))
      placeCamera(this.store, look.camera);
  }

  private startAfresh(document: SceneDocument): void {
    this.steps = [document];
    this.isStepOpen = false;
    this.looks.clear();
    this.moveTo(0);
  }

  private record(document: SceneDocument): void {
    if (isSameWork(document, this.steps[this.index])) return void (this.steps[this.index] = document);
    const earlier = this.steps.slice(0, this.isStepOpen ? this.index : this.index + 1).slice(-MOST_STEPS);
    // A drag that comes back to where it began is no step.
    this.isStepOpen = !isSameWork(document, earlier.at(-1)!);
    this.steps = this.isStepOpen ? [...earlier, document] : earlier;
    this.moveTo(this.steps.length - 1);
  }

  private moveTo(index: number): void {
    this.index = index;
    this.store.setState({ canUndo: index > 0, canRedo: index < this.steps.length - 1 });
  }

  private travel(by: number): Promise<void> {
    // It would have to wait for the export, and then come as a surprise.
    if (this.store.getState().loading?.isExport) return Promise.resolve();
    return (this.travels = this.travels.then(async () => {
      await this.loader.settled();
      const { steps, index } = this;
      if (!steps[index + by]) return;
      this.isTravelling = true;
      const hasArrived = await this.bringBack(steps[index + by]);
      this.isTravelling = this.isStepOpen = false;
      if (hasArrived && steps === this.steps) this.moveTo(index + by);
    }));
  }

  /** False if a file that it needs cannot be read, which the loader then says. */
  private async bringBack(earlier: SceneDocument): Promise<boolean> {
    const { document, content } = this.store.getState();
    const maps = mapRequestsOf(earlier.edits.materials).filter((request) => !content?.maps?.[mapKey(request)]);
    const next = withWorkOf(earlier, document);
    const isSameModels = isDeepStrictEqual(next.models, document.models);
    const lights = earlier.environmentPath === document.environmentPath ? [] : [earlier.environmentPath];
    if (isSameModels && lights.length === 0 && maps.length === 0) {
      this.store.setState(({ cameraEpoch }) => ({
        document: next,
        cameraEpoch: cameraEpoch + (next.camera === document.camera ? 0 : 1),
      }));
      return true;
    }
    let isShown = false;
    await this.loader.load({
      ...{ kind: 'edit', lights, maps, keepsExposure: true, ...(!isSameModels && { models: () => next.models }) },
      isLightOptional: true,
      edit: (loaded) => withWorkOf(earlier, loaded),
      onShown: () => (isShown = true),
    });
    return isShown;
  }
}
