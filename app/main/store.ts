// Main's state. The window and the engine each follow a view of it, and neither holds anything that is not here.
import { createStore, type StoreApi } from 'zustand/vanilla';
import { boundsDiagonal, emptyBounds } from '../document/bounds';
import { DEFAULT_SETTINGS, type SceneDocument } from '../document/document';
import { frameBounds } from '../document/framing';
import type { Content } from '../protocol/child-calls';
import type { FrameSize } from '../protocol/frames';
import { liveChoicesOf, type LiveView } from '../protocol/live-view';
import type { CameraPlacement, Overlays, WindowState } from '../protocol/window-state';
import { newModel } from './model-edits';

export interface MainState extends Omit<WindowState, 'settings' | 'isOrthographic'> {
  document: SceneDocument;
  /** The document's files as imported. Null until the first load has ended. */
  content: Content | null;
  environmentWarnings: string[];
  cameraEpoch: number;
  viewport: FrameSize;
  /** Until the page has reported it, `viewport` is a guess. */
  isViewportKnown: boolean;
  /** Where the window is: in front, behind another program's, or minimised. */
  attention: 'front' | 'behind' | 'hidden';
  /** The budget is from an earlier run. */
  isBudgetRemembered: boolean;
}

export type MainStore = StoreApi<MainState>;

export function createMainStore({
  modelPath,
  environmentPath,
}: {
  modelPath: string;
  environmentPath: string;
}): MainStore {
  return createStore<MainState>(() => ({
    document: {
      models: [newModel({ path: modelPath })],
      environmentPath,
      camera: frameBounds({ min: [0, 0, 0], max: [1, 1, 1] }, 1),
      settings: DEFAULT_SETTINGS,
      meteredStops: 0,
    },
    content: null,
    environmentWarnings: [],
    cameraEpoch: 0,
    viewport: { width: 1280, height: 720 },
    isViewportKnown: false,
    attention: 'front',
    limits: { budgetBytes: null, blockThreads: {} },
    isBudgetRemembered: false,
    overlays: { tiles: false, traversalCost: false },
    comparison: null,
    paused: false,
    loading: null,
    engine: { phase: 'starting' },
    notices: [],
    panelsVisible: true,
  }));
}

export function editDocument(store: MainStore, edit: Partial<SceneDocument>): void {
  store.setState(({ document }) => ({ document: { ...document, ...edit } }));
}

export function changeSettings(store: MainStore, change: Partial<SceneDocument['settings']>): void {
  editDocument(store, { settings: { ...store.getState().document.settings, ...change } });
}

export function changeOverlays(store: MainStore, change: Partial<Overlays>): void {
  store.setState(({ overlays }) => ({ overlays: { ...overlays, ...change } }));
}

/** Moves the camera from main's side, which the page must then follow. */
export function placeCamera(store: MainStore, camera: SceneDocument['camera']): void {
  store.setState(({ document, cameraEpoch }) => ({ document: { ...document, camera }, cameraEpoch: cameraEpoch + 1 }));
}

export function aspectOf({ viewport }: MainState): number {
  return viewport.width / viewport.height;
}

export function windowStateOf(state: MainState): WindowState {
  const { document, limits, overlays, comparison, paused, loading, engine, notices, panelsVisible } = state;
  return {
    ...{ settings: document.settings, isOrthographic: document.camera.orthographicHeight !== undefined },
    ...{ limits, overlays, comparison, paused, loading, engine, notices, panelsVisible },
  };
}

export function placementOf({ content, document, cameraEpoch }: MainState): CameraPlacement {
  const sceneSize = (content && boundsDiagonal(content.scene.bounds)) || 1;
  return { epoch: cameraEpoch, camera: document.camera, sceneSize };
}

function paceOf({ attention, comparison }: MainState): LiveView['pace'] {
  if (attention === 'hidden' || comparison?.phase === 'running') return 'rest';
  return attention === 'behind' ? 'background' : 'full';
}

export function liveViewOf(state: MainState): LiveView {
  const { content, document, viewport, overlays, paused } = state;
  return {
    ...liveChoicesOf(document, content?.scene.bounds ?? emptyBounds()),
    ...(overlays.traversalCost && { output: 'traversalCost', sampleCounts: false }),
    ...{ contentId: content?.id ?? 0, ...viewport, paused, pace: paceOf(state) },
  };
}
