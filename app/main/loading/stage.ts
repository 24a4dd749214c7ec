import { MODEL_SETTINGS, type DocumentModel, type SceneDocument } from '../../document/document';
import type { ImportedFiles } from '../../document/edits/edited-scene';
import { NO_EDITS } from '../../document/edits/edits';
import { withoutModels } from '../../document/edits/model-removal';
import { namesOf, pick } from '../../document/fields';
import { shutterSecondsOf } from '../../document/motion';
import { followedCamera } from '../../document/motion-camera';
import type { CachedFile } from '../../document/scene';
import type { EngineCalls } from '../../protocol/child-calls';
import { messageOf, type ProgressListener, type RequestOf } from '../../protocol/rpc';
import { despiteFaults, ignoreExit, type Engine } from '../children/engine-child';
import type { EngineSupervisor } from '../children/engine-supervisor';
import { dropRememberedBudget } from '../projects/remembered-budget';
import { nameOfAll } from '../state/file-names';
import { aspectOf, liveViewOf, type MainState, type MainStore } from '../state/store';
import { until } from '../state/watch';
import { cameraAfter, type ViewChange } from './view-change';

export interface Light {
  path: string;
  map: CachedFile;
  warnings: string[];
}

/** A document's files, and what they were imported as. */
export interface Imported extends ImportedFiles {
  models: DocumentModel[];
  light: Light;
}

export interface ViewOptions {
  view: ViewChange;
  /** Whether to set the exposure from the light. */
  meter: boolean;
  /** Whether to start a stopped engine, as the user wants who opens something then. If not, the load waits for them. */
  startsEngine?: boolean;
  /** Has the last word on the document. It may be called several times. */
  edit?: (document: SceneDocument, files: ImportedFiles) => SceneDocument;
}

interface ShowOptions extends ViewOptions {
  isPreview?: boolean;
  signal: AbortSignal;
  onProgress: ProgressListener;
}

/** Edits stay with their models, so none of them goes on to a scene that is all new. */
function editsAfter({ document, content }: MainState, models: DocumentModel[]): Partial<SceneDocument> {
  const stays = document.models.map(({ id }) => models.some((model) => model.id === id));
  if (!stays.includes(true)) return { edits: NO_EDITS, views: [], projectPath: null };
  const gone = content?.scene.models.filter((_, at) => !stays[at]) ?? [];
  return {
    edits: withoutModels(
      document.edits,
      gone.map(({ idPrefix }) => idPrefix),
    ),
  };
}

/** Changes what is on screen, in the engine and in the store together. */
export class Stage {
  private lastContentId = 0;

  constructor(
    private readonly store: MainStore,
    private readonly supervisor: EngineSupervisor,
  ) {}

  /** Gives the state that it replaced. If this rejects, nothing has changed. A fault only delays it. */
  async show(imported: Imported, options: ShowOptions): Promise<MainState> {
    const { store, supervisor } = this;
    const { view, startsEngine, signal, onProgress } = options;
    // A model is framed for the viewport's shape.
    await until(store, ({ isViewportKnown }) => isViewportKnown, signal);
    if (startsEngine && store.getState().engine.phase === 'stopped') {
      // The old content may be what kept stopping it.
      if (view === 'reset') store.setState({ content: null });
      supervisor.startIfStopped();
    }
    const ready = () => {
      if (store.getState().engine.phase !== 'running') onProgress({ stage: 'Waiting for the tracer', fraction: 0 });
      return supervisor.ready(signal);
    };
    return despiteFaults(ready, (engine) => this.showIn(engine, imported, options));
  }

  private async showIn(engine: Engine, imported: Imported, options: ShowOptions): Promise<MainState> {
    const { models, scene, light, props, maps } = imported;
    const { view, meter, edit } = options;
    const content = { id: ++this.lastContentId, scene, environmentMap: light.map, props, maps };
    const documentFor = (state: MainState): SceneDocument => {
      const { camera, settings } = state.document;
      const isNewLight = meter && light.map !== state.content?.environmentMap;
      const from = state.content?.scene;
      const follows = view === 'keep' && from && shutterSecondsOf(settings) > 0;
      const followed = follows ? followedCamera(camera, from, scene) : undefined;
      const document = {
        ...{ ...state.document, models, environmentPath: light.path, ...editsAfter(state, models) },
        camera: followed ?? cameraAfter(view, camera, from, scene, aspectOf(state)),
        settings: { ...settings, ...(meter && view === 'reset' && MODEL_SETTINGS), ...(isNewLight && { sky: false }) },
      };
      return edit?.(document, content) ?? document;
    };
    await this.send(engine, { ...content, edits: documentFor(this.store.getState()).edits }, options);

    // The engine has swapped, so it is too late to cancel.
    const before = this.store.getState();
    // A failure here is the engine's fault, and its successor is given the old content.
    const stops = meter
      ? await engine.call('meter', liveViewOf({ ...before, content, document: documentFor(before) }))
      : null;
    this.store.setState((state) => {
      const next = documentFor(state);
      const metered = stops !== null && { meteredStops: stops, settings: { ...next.settings, exposureStops: stops } };
      return {
        content,
        isPreviewing: options.isPreview ?? false,
        environmentWarnings: light.warnings,
        document: { ...next, ...metered },
        cameraEpoch: state.cameraEpoch + (next.camera === state.document.camera ? 0 : 1),
        paused: state.paused && !meter,
      };
    });
    return before;
  }

  private async send(
    engine: Engine,
    content: RequestOf<EngineCalls, 'show'>,
    { signal, onProgress }: ShowOptions,
  ): Promise<void> {
    const cancel = () => void engine.call('cancelShow', null).catch(ignoreExit);
    const show = () => {
      signal.throwIfAborted();
      return engine.call('show', content, { onProgress });
    };
    signal.addEventListener('abort', cancel);
    try {
      await show();
    } catch (error) {
      if (!dropRememberedBudget(this.store, error)) throw error;
      await engine.call('setLimits', { budgetBytes: null });
      await show();
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  /** Takes a preview down, and brings back the files, camera and exposure of `earlier`, and the settings that a load resets. Never rejects. */
  async restore(earlier: MainState): Promise<void> {
    const { content: preview } = this.store.getState();
    if (!preview) return;
    const settings = pick(earlier.document.settings, ['exposureStops', 'sky', ...namesOf(MODEL_SETTINGS)]);
    // The store goes first, so that an engine which starts from here on is given the old content.
    this.store.setState(({ document, cameraEpoch }) => ({
      content: earlier.content,
      isPreviewing: false,
      environmentWarnings: earlier.environmentWarnings,
      document: {
        ...earlier.document,
        settings:
          document.projectPath === earlier.document.projectPath
            ? { ...document.settings, ...settings }
            : earlier.document.settings,
      },
      cameraEpoch: cameraEpoch + 1,
    }));
    const nothing = { ...preview, scene: { ...preview.scene, meshes: [], textures: [], materials: [], instances: [] } };
    const engine = await this.supervisor.ready().catch(ignoreExit);
    const name = nameOfAll(earlier.document.models.map(({ path }) => path));
    const onProgress: ProgressListener = ({ fraction }) =>
      earlier.content &&
      this.store.setState({ loading: { name, stage: 'Bringing it back', fraction, isPastCancelling: true } });
    await engine
      ?.call('show', earlier.content ?? nothing, { onProgress })
      .catch((error: unknown) => engine.kill(new Error(messageOf(error))));
  }
}
