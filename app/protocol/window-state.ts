import type { Camera } from '../document/camera';
import type { RenderSettings } from '../document/document';
import type { StrayEdits } from '../document/edits/stray-edits';
import type { Region } from '../document/projection';
import type { ModelInfo, ModelSource } from '../document/model';
import type { PointColoring } from '../document/points';
import type { ReportEntry } from '../document/report';
import type { SceneCounts } from '../document/scene';
import type { MaterialUse, Shape } from '../document/shapes';
import type { DeviceInfo, KernelBuild } from '../document/stats';
import type { TraversalResult } from '../document/traversal-result';
import type { Affine, Bounds, Vec3 } from '../document/vector';
import type { Command } from './commands';
import { DEFAULT_PREFERENCES, type Preferences } from './preferences';

export interface ModelSummary
  extends
    Omit<ModelInfo, 'path' | 'bounds' | 'sideFiles' | 'idPrefix'>,
    Pick<ModelSource, 'variant' | 'animation' | 'time' | 'neighbours' | 'strandWidth'> {
  id: number;
  name: string;
  sizeMetres: Vec3;
  beside: boolean;
  /** An index into `members`, which here are in the order of their names. */
  shownMember: number;
}

export interface SceneSummary {
  name: string;
  models: ModelSummary[];
  environmentName: string;
  counts: SceneCounts;
  /** Those that the scene's clouds have the data for. */
  pointColorings: PointColoring[];
  meshes: number;
  instances: number;
  materials: number;
  textures: number;
  lights: number;
  sizeMetres: Vec3;
  bounds: Bounds;
  cameraNames: string[];
  /** Changes when one of the user's images does. */
  mapsVersion: string;
  report: ReportEntry[];
  environmentWarnings: string[];
  /** A readable name for each mesh and texture id. */
  itemNames: Record<string, string>;
  /** These two leave out what is of triangles. Meshes go by their ids, and objects by their places in the scene. */
  meshShapes: Partial<Record<string, Shape>>;
  objectShapes: Partial<Record<number, Shape>>;
}

export interface LoadProgress {
  stage: string;
  /** 0 to 1. */
  fraction: number;
}

export interface Loading extends LoadProgress {
  name: string;
  isPastCancelling?: boolean;
  isExport?: boolean;
  secondsLeft?: number;
}

export interface Notice {
  id: number;
  kind: 'info' | 'warning' | 'error';
  title: string;
  detail: string;
  /** Set where the user can point to missing files: whose they are. */
  missingOf?: 'scene' | 'failed-load';
  /** Buttons. The notice then stays until it is dismissed. */
  offers?: { label: string; command: Command }[];
}

export interface EngineInfo {
  device: DeviceInfo;
  kernelBuilds: KernelBuild[];
}

export type EngineState =
  | { phase: 'starting' }
  | ({ phase: 'running'; isCpuByChoice: boolean } & EngineInfo)
  /** It failed too often, and waits for the user. */
  | { phase: 'stopped'; cause: string; canUseCpu: boolean };

/** What the user allows the tracer. None of it changes the image. */
export interface UserLimits {
  /** Null is the device's default. */
  budgetBytes: number | null;
  /** Threads a block, for the kernels whose default is overridden. */
  blockThreads: Record<string, number>;
}

export interface Overlays {
  tiles: boolean;
  traversalCost: boolean;
}

/** Stackless against stack traversal, on the user's scene. */
export type Comparison =
  | { phase: 'running' }
  | { phase: 'done'; result: TraversalResult; device: string }
  | { phase: 'failed'; cause: string };

/** What the window shows, apart from the scene's summary, frames and their statistics. Main owns it. */
export interface WindowState {
  settings: RenderSettings;
  isOrthographic: boolean;
  limits: UserLimits;
  overlays: Overlays;
  comparison: Comparison | null;
  paused: boolean;
  loading: Loading | null;
  engine: EngineState;
  notices: Notice[];
  panelsVisible: boolean;
  falseColor: boolean;
  region: Region | null;
  preferences: Preferences;
  /** The bundled HDRIs, and then the user's own. */
  environments: { id: string; name: string; isChosen: boolean }[];
  viewNames: string[];
  /** The first few of each kind, and how many there are in all. */
  strays: StrayEdits & { count: number };
  canUndo: boolean;
  canRedo: boolean;
  hasCopiedMaterial: boolean;
  hasFfmpeg: boolean;
  /** The project's name, or else the scene's. */
  title: string;
  isUnsaved: boolean;
}

export type DerivedField =
  'settings' | 'isOrthographic' | 'environments' | 'viewNames' | 'strays' | 'hasCopiedMaterial' | 'title' | 'isUnsaved';

/** How main and the page both start, in all that main does not work out from its document. */
export const STARTING_STATE: Omit<WindowState, DerivedField> = {
  limits: { budgetBytes: null, blockThreads: {} },
  overlays: { tiles: false, traversalCost: false },
  comparison: null,
  paused: false,
  loading: null,
  engine: { phase: 'starting' },
  notices: [],
  panelsVisible: true,
  falseColor: false,
  region: null,
  preferences: DEFAULT_PREFERENCES,
  canUndo: false,
  canRedo: false,
  hasFfmpeg: false,
};

export interface Selection {
  paths: string[];
  /** Where the gizmo stands, and the axes of scaling. Null if nothing is selected. */
  frame: { center: Vec3; axes: Affine } | null;
  /** Of the selected objects. */
  materials: string[];
  /** The one in the editor. */
  material: string | null;
  /** What that one lies on. */
  use?: MaterialUse;
}

/** Main has put the camera somewhere: a new scene, or a command. */
export interface CameraPlacement {
  /** Moves name the placement they started from, so one that was on its way cannot undo a newer placement. */
  epoch: number;
  camera: Camera;
  /** The diagonal of the scene's bounds, which limits zooming. */
  sceneSize: number;
}
