// The native addon's interface (native/addon). Every call throws an Error whose message is fit to show.
import type { Camera } from '../document/camera';
import type { Material } from '../document/material';
import type { CachedFile, Environment, Instance } from '../document/scene';
import type { DeviceInfo, KernelBuild, TracerStats } from '../document/stats';

export interface TracerOptions {
  /** `auto` falls back to the CPU and records why; `cuda` throws instead. */
  device: 'auto' | 'cuda' | 'cpu';
  /** The default leaves headroom in the memory that is free. */
  budgetBytes?: number;
}

/** Additions and updates, by id, and then removals. Whatever is left out stays as it is. */
export interface SceneChanges {
  /** Ids that `prepareMeshes` has built. */
  meshes?: string[];
  textures?: CachedFile[];
  materials?: Material[];
  instances?: Instance[];
  environment?: Environment;
  remove?: { meshes?: string[]; textures?: string[]; materials?: string[]; instances?: string[] };
}

/** All that decides the image, apart from the scene. */
export interface View {
  camera: Camera;
  width: number;
  height: number;
  /** The most scattering events on a path, 0 to 1024. */
  bounces: number;
  seed: number;
  /** Unbiased: a box filter, and no regularising. */
  reference: boolean;
  output: 'beauty' | 'basecolor';
  /** With `transparent`, the camera sees no environment, and alpha is coverage. Otherwise alpha is 1. */
  background: 'environment' | 'transparent';
}

export interface LaunchRequest {
  budgetMs: number;
  /** No sample past this count is started; at most 1,048,576. It may rise or fall between launches. */
  sampleLimit: number;
}

export interface Progress {
  /** Samples that every pixel has finished. */
  samples: number;
  /** Samples started, as a mean over the pixels: it moves smoothly. */
  samplesStarted: number;
  /** No path is in flight, so the film is fit to show or save once `samples` is 1 or more. */
  settled: boolean;
  /** Settled, at the sample limit or past it. */
  done: boolean;
}

export interface NativeTracer {
  readonly device: DeviceInfo;
  /**
   * Builds the meshes' trees on other threads, so launches go on meanwhile. One call at a time.
   * It drops what an earlier call built and `update` never took.
   */
  prepareMeshes(meshes: CachedFile[]): Promise<void>;
  /** How far `prepareMeshes` is, 0 to 1. */
  prepareProgress(): number;
  /** Makes a running `prepareMeshes` reject soon. */
  cancelPrepare(): void;
  /** Applies all the changes and clears the film, or throws and changes nothing. */
  update(changes: SceneChanges): void;
  /** Drops the paths in flight and clears the film. Width and height go up to 16,384. */
  setView(view: View): void;
  /** Traces for about the budget, and blocks without spinning until the device is done. */
  launch(request: LaunchRequest): Progress;
  /** Fills `pixels` with width x height sRGB RGBA bytes, top row first, through Khronos PBR Neutral. */
  readDisplay(exposureStops: number, pixels: Uint8Array): void;
  /** Fills `pixels` with width x height linear premultiplied RGBA floats, top row first. */
  readFilm(pixels: Float32Array): void;
  /** Counts and times run from the last clearing of the film. */
  stats(): TracerStats;
  /** Frees the device. No other call may follow. */
  close(): void;
}

export interface Addon {
  Tracer: new (options: TracerOptions) => NativeTracer;
  /** What the CUDA compiler reported. Empty in a build without nvcc. */
  kernelBuilds(): KernelBuild[];
}
