import type { SceneDocument } from '../../document/document';
import type { ProgressListener } from '../../protocol/rpc';
import type { MainState, MainStore } from '../state/store';
import type { Imported, Stage, ViewOptions } from './stage';

/** Brings one load to the screen: perhaps a preview first, and then either the whole scene or the old one back. */
export class Showing {
  private previewing: Promise<void> | undefined;
  /** Once a preview is up: the state just before, and the document that the preview was given. */
  private previewed: { earlier: MainState; document: SceneDocument } | undefined;
  /** The card tells of the textures until they are in, and from then on of trees that the preview still builds. */
  private onProgress: ProgressListener | undefined;

  constructor(
    private readonly store: MainStore,
    private readonly stage: Stage,
    private readonly options: ViewOptions,
    private readonly signal: AbortSignal,
  ) {}

  preview(preview: Imported): void {
    // What stops the preview stops the whole scene too, and is reported then.
    this.previewing ??= this.showPreview(preview).catch(() => undefined);
  }

  /**
   * After a preview, the camera stays where the user has put it, and so does an exposure that the user has set.
   * Gives the document without what the user has done to the preview.
   */
  async finish(imported: Imported, onProgress: ProgressListener): Promise<SceneDocument> {
    this.onProgress = onProgress;
    await this.previewing;
    const { previewed, options, signal } = this;
    const view: ViewOptions = previewed
      ? { view: 'keep', meter: options.meter && this.exposureStops() === previewed.document.settings.exposureStops }
      : options;
    await this.stage.show(imported, { ...view, signal, onProgress });
    const { document } = this.store.getState();
    if (!previewed) return document;
    const settings = { ...previewed.document.settings, exposureStops: this.exposureStops() };
    return {
      ...previewed.document,
      models: document.models,
      environmentPath: document.environmentPath,
      meteredStops: document.meteredStops,
      settings,
    };
  }

  async abandon(): Promise<void> {
    await this.previewing;
    if (this.previewed) await this.stage.restore(this.previewed.earlier);
  }

  private async showPreview(preview: Imported): Promise<void> {
    const onProgress: ProgressListener = (progress) => this.onProgress?.(progress);
    const earlier = await this.stage.show(preview, {
      ...this.options,
      isPreview: true,
      signal: this.signal,
      onProgress,
    });
    this.previewed = { earlier, document: this.store.getState().document };
  }

  private exposureStops(): number {
    return this.store.getState().document.settings.exposureStops;
  }
}
