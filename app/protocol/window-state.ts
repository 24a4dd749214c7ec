import type { Camera } from '../document/camera';
import type { RenderSettings } from '../document/document';
import type { SceneCounts } from '../document/scene';
import type { DeviceInfo, KernelBuild } from '../document/stats';
import type { Vec3 } from '../document/vector';

export interface SceneSummary {
  name: string;
  environmentName: string;
  counts: SceneCounts;
  meshes: number;
  instances: number;
  materials: number;
  textures: number;
  sizeMetres: Vec3;
  warnings: string[];
}

export interface LoadProgress {
  stage: string;
  /** 0 to 1. */
  fraction: number;
}

export interface Loading extends LoadProgress {
  name: string;
}

export interface Notice {
  id: number;
  kind: 'info' | 'warning' | 'error';
  title: string;
  detail: string;
}

export interface EngineInfo {
  device: DeviceInfo;
  kernelBuilds: KernelBuild[];
}

export type EngineState =
  | { phase: 'starting' }
  | ({ phase: 'running' } & EngineInfo)
  /** It failed too often, and waits for the user. */
  | { phase: 'stopped'; cause: string };

/** What the window shows, apart from frames and their statistics. Main owns it. */
export interface WindowState {
  scene: SceneSummary | null;
  settings: RenderSettings;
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
