import type { Camera } from '../document/camera';
import type { RenderSettings } from '../document/document';
import type { ModelInfo, ReadChoices } from '../document/model';
import type { ReportEntry } from '../document/report';
import type { SceneCounts } from '../document/scene';
import type { DeviceInfo, KernelBuild } from '../document/stats';
import type { TraversalResult } from '../document/traversal-result';
import type { Vec3 } from '../document/vector';

export interface ModelSummary
  extends Omit<ModelInfo, 'path' | 'bounds' | 'sideFiles'>, Pick<ReadChoices, 'variant' | 'animation' | 'time'> {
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
  meshes: number;
  instances: number;
  materials: number;
  textures: number;
  lights: number;
  sizeMetres: Vec3;
  report: ReportEntry[];
  environmentWarnings: string[];
  /** A readable name for each mesh and texture id. */
  itemNames: Record<string, string>;
}

export interface LoadProgress {
  stage: string;
  /** 0 to 1. */
  fraction: number;
}

export interface Loading extends LoadProgress {
  name: string;
  isPastCancelling?: boolean;
}

export interface Notice {
  id: number;
  kind: 'info' | 'warning' | 'error';
  title: string;
  detail: string;
  /** Set where the user can point to missing files: whose they are. */
  missingOf?: 'scene' | 'failed-load';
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
}

/** Main has put the camera somewhere: a new scene, or a command. */
export interface CameraPlacement {
  /** Moves name the placement they started from, so one that was on its way cannot undo a newer placement. */
  epoch: number;
  camera: Camera;
  /** The diagonal of the scene's bounds, which limits zooming. */
  sceneSize: number;
}
