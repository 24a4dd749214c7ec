import type { DocumentModel } from '../document/document';
import type { CachedFile, Scene } from '../document/scene';
import { messageOf, type ProgressListener } from '../protocol/rpc';
import { ignoreExit, type Engine } from './engine-supervisor';
import { nameOfAll } from './scene-summary';
import { aspectOf, liveViewOf, type MainState, type MainStore } from './store';
import { cameraAfter, type ViewChange } from './view-change';

export interface Light {
  path: string;
  map: CachedFile;
  warnings: string[];
}

/** A document's files, and what they were imported as. */
export interface Imported {
  models: DocumentModel[];
  scene: Scene;
  light: Light;
}

export interface ViewOptions {
  view: ViewChange;
  /** Whether to set the exposure from the light. */
  meter: boolean;
}

interface ShowOptions extends ViewOptions {
  signal: AbortSignal;
  onProgress: ProgressListener;
}

/** Changes what is on screen, in the engine and in the store together. */
export class Stage {
  private lastContentId = 0;

  constructor(
    private readonly store: MainStore,
    private readonly engine: () => Promise<Engine>,
  ) {}

  /** Gives the state that it replaced. If this rejects, nothing has changed. */
  async show({ models, scene, light }: Imported, { view, meter, signal, onProgress }: ShowOptions): Promise<MainState> {
    const engine = await this.engine();
    signal.throwIfAborted();
    const content = { id: ++this.lastContentId, scene, environmentMap: light.map };
    const cancel = () => void engine.call('cancelShow', null).catch(ignoreExit);
    signal.addEventListener('abort', cancel);
    await engine.call('show', content, { onProgress }).finally(() => signal.removeEventListener('abort', cancel));

    // The engine has swapped, so it is too late to cancel.
    const cameraFor = (state: MainState) =>
      cameraAfter(view, state.document.camera, state.content?.scene, scene, aspectOf(state));
    const before = this.store.getState();
    // A failure here is the engine's fault, and its successor is given the old content.
    const metered = meter && {
      exposureStops: await engine.call('meter', { ...liveViewOf(before), camera: cameraFor(before) }),
    };
    this.store.setState((state) => {
      const { document, cameraEpoch, paused } = state;
      const camera = cameraFor(state);
      return {
        content,
        environmentWarnings: light.warnings,
        document: { models, environmentPath: light.path, camera, settings: { ...document.settings, ...metered } },
        cameraEpoch: cameraEpoch + (camera === document.camera ? 0 : 1),
        paused: paused && !meter,
      };
    });
    return before;
  }

  /** Takes a preview down, and brings back the files, camera and exposure of `earlier`. Never rejects. */
  async restore(earlier: MainState): Promise<void> {
    const { content: preview, engine: status } = this.store.getState();
    if (!preview) return;
    const { exposureStops } = earlier.document.settings;
    // The store goes first, so that an engine which starts from here on is given the old content.
    this.store.setState(({ document, cameraEpoch }) => ({
      content: earlier.content,
      environmentWarnings: earlier.environmentWarnings,
      document: { ...earlier.document, settings: { ...document.settings, exposureStops } },
      cameraEpoch: cameraEpoch + 1,
    }));
    if (status.phase === 'stopped') return;
    const nothing = { ...preview, scene: { ...preview.scene, meshes: [], textures: [], materials: [], instances: [] } };
    const engine = await this.engine().catch(ignoreExit);
    const name = nameOfAll(earlier.document.models.map(({ path }) => path));
    const onProgress: ProgressListener = ({ fraction }) =>
      earlier.content &&
      this.store.setState({ loading: { name, stage: 'Bringing it back', fraction, isPastCancelling: true } });
    await engine
      ?.call('show', earlier.content ?? nothing, { onProgress })
      .catch((error: unknown) => engine.kill(new Error(messageOf(error))));
  }
}
