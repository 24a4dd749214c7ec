// Main's state. The window and the engine each follow a view of it, and neither holds anything that is not here.
import { dirname } from 'node:path';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { boundsDiagonal, emptyBounds } from '../../document/bounds';
import { DEFAULT_SETTINGS, type SceneDocument } from '../../document/document';
import { NO_EDITS } from '../../document/edits/edits';
import type { MaterialLook } from '../../document/edits/material-changes';
import { frameBounds } from '../../document/framing';
import { guideRegion, widened } from '../../document/projection';
import type { Content } from '../../protocol/child-calls';
import type { FrameSize } from '../../protocol/frames';
import { liveChoicesOf, type LiveView } from '../../protocol/live-view';
import {
  STARTING_STATE,
  type CameraPlacement,
  type DerivedField,
  type Overlays,
  type WindowState,
} from '../../protocol/window-state';
import { newModel } from '../opening/model-edits';
import { nameOfAll } from './file-names';
import { isUnsaved } from './snapshot';

export interface MainState extends Omit<WindowState, DerivedField> {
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
  /** The document as it was opened or last saved. Null if it is on no disk in any form. */
  saved: SceneDocument | null;
  /** The document as it was when it replaced the last one whole. */
  opened: SceneDocument | null;
  /** The content is a load's preview, which may yet be taken down. */
  isPreviewing: boolean;
  /** Some of these may have gone since: see `selectionOf`. */
  selected: { paths: string[]; material?: string };
  copiedMaterial: MaterialLook | null;
  /** The newest first. */
  recentFiles: string[];
  ownLights: string[];
  /** The bundled studio, and the folder of all that is bundled. */
  studioPath: string;
  assets: string;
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
    ...STARTING_STATE,
    document: {
      models: [newModel({ path: modelPath })],
      environmentPath,
      camera: frameBounds({ min: [0, 0, 0], max: [1, 1, 1] }, 1),
      settings: DEFAULT_SETTINGS,
      ...{ meteredStops: 0, edits: NO_EDITS, views: [], projectPath: null },
    },
    content: null,
    environmentWarnings: [],
    cameraEpoch: 0,
    viewport: { width: 1280, height: 720 },
    isViewportKnown: false,
    attention: 'front',
    isBudgetRemembered: false,
    saved: null,
    opened: null,
    isPreviewing: false,
    selected: { paths: [] },
    copiedMaterial: null,
    recentFiles: [],
    ownLights: [],
    studioPath: environmentPath,
    assets: dirname(environmentPath),
  }));
}

export function editDocument(store: MainStore, edit: Partial<SceneDocument>): void {
  store.setState(({ document }) => ({ document: { ...document, ...edit } }));
}

export function changeSettings(store: MainStore, change: Partial<SceneDocument['settings']>): void {
  editDocument(store, { settings: { ...store.getState().document.settings, ...change } });
}

/** The document is a new one, and what was chosen in the last has no meaning in it. */
export function markOpened(store: MainStore, opened: SceneDocument, saved: SceneDocument): void {
  store.setState({ opened, saved, selected: { paths: [] }, copiedMaterial: null, region: null });
}

export function changeOverlays(store: MainStore, change: Partial<Overlays>): void {
  store.setState(({ overlays }) => ({ overlays: { ...overlays, ...change } }));
}

/** Moves the camera from main's side, which the page must then follow. */
export function placeCamera(store: MainStore, camera: SceneDocument['camera']): void {
  store.setState(({ document, cameraEpoch }) => ({ document: { ...document, camera }, cameraEpoch: cameraEpoch + 1 }));
}

/** Of the picture that the camera frames. */
export function aspectOf({ viewport, document: { settings } }: MainState): number {
  return settings.aspectGuide ? settings.outputWidth / settings.outputHeight : viewport.width / viewport.height;
}

/** Empty until a scene is open. */
export function titleOf({ content, document: { projectPath, models } }: MainState): string {
  return content ? nameOfAll(projectPath ? [projectPath] : models.map(({ path }) => path)) : '';
}

export const hasUnsavedWork = (state: MainState): boolean => state.opened !== null && isUnsaved(state);

/** A model that is opening shows before it counts as saved, and is not marked meanwhile. */
export function isMarkedUnsaved(state: MainState): boolean {
  const { loading, document, saved } = state;
  const isOpening = loading !== null && saved !== null && document.models[0].id !== saved.models[0].id;
  return !isOpening && hasUnsavedWork(state);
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
  const { content, document, viewport, overlays, paused, region, falseColor } = state;
  const choices = liveChoicesOf(document, content?.scene.bounds ?? emptyBounds(), content?.scene);
  const guide = guideRegion(aspectOf(state), viewport.width / viewport.height);
  return {
    ...{ ...choices, camera: widened(choices.camera, 1 / guide.height) },
    ...(overlays.traversalCost && { output: 'traversalCost', sampleCounts: false }),
    ...{ contentId: content?.id ?? 0, ...viewport, paused, pace: paceOf(state) },
    ...(region && { region }),
    ...(falseColor && { falseColor }),
  };
}
