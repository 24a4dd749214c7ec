// The native addon's interface (native/addon). Every call throws an Error whose message is fit to show.
import type { Camera } from '../document/camera';
import type { Display, FilmOutput } from '../document/display';
import type { Light } from '../document/light';
import type { Material } from '../document/material';
import type { PointStyle } from '../document/points';
import type { CachedFile, Environment, Instance, MeshFile } from '../document/scene';
import type { DeviceInfo, KernelBuild, KernelSpan, TracerStats } from '../document/stats';
import type { Vec3 } from '../document/vector';
import type { KernelControls, VariantSources } from './kernels/kernel-controls';

export interface TracerOptions {
  /** `auto` falls back to the CPU and records why; `cuda` throws instead. */
  device: 'auto' | 'cuda' | 'cpu';
  /** The default leaves headroom in the memory that is free. */
  budgetBytes?: number;
  /** The most host memory that data may move to. It never takes more than the machine has available. */
  hostBudgetBytes?: number;
}

/**
 * The `code` of an Error from the tracer. After `overBudget` nothing has changed. The other two are sticky: every later
 * call fails too, and only a new process clears them. `timeout` is the driver's watchdog.
 */
export type TracerErrorCode = 'overBudget' | 'timeout' | 'deviceFault';

/** None of these changes the image or loses a sample. Whatever is left out stays as it is. */
export interface Limits {
  /** Null is the default budget. */
  budgetBytes?: number | null;
  /** Keeps only a small pool of paths, for while another program is in front. */
  smallPool?: boolean;
  /** Threads a block, by kernel name; it replaces all earlier overrides. The CPU has no blocks, and ignores it. */
  blockThreads?: Record<string, number>;
}

/** With the pixels' sums, all that a render needs to go on in another process. */
export interface FilmState {
  /** Samples of pixels, counted over the whole image. */
  startedItems: number;
  /** The scale of the fixed-point sums. */
  unitsPerRadiance: number;
}

/**
 * A pixel's sums are red, green, blue and misses, each a little-endian 64-bit integer. Misses take 21 bits, and adaptive
 * sampling keeps its state in the rest of their word. Pixels run row by row from the top.
 */
export const SUM_BYTES_PER_PIXEL = 32;

/** For tests. Nothing happens to the real device: its interface only acts as if it had. */
export type InjectedFault =
  /** At the end of the next launch. A hang never returns. */
  | { kind: 'timeout' | 'illegalAddress' | 'launchFailure' | 'eccError' | 'hang' }
  /** Other programs leave only so much device memory. Null gives it all back. */
  | { kind: 'memoryTaken'; leftBytes: number | null };

/** Additions and updates, by id, and then removals. Whatever is left out stays as it is. */
export interface SceneChanges {
  /** Ids that `prepareMeshes` has built. */
  meshes?: string[];
  textures?: CachedFile[];
  materials?: Material[];
  instances?: Instance[];
  environment?: Environment;
  /** Replaces all the lights. */
  lights?: Light[];
  /** For every cloud, now and later. A new shape or size refits their trees in place, in bounded launches. */
  pointStyle?: PointStyle;
  remove?: { meshes?: string[]; textures?: string[]; materials?: string[]; instances?: string[] };
}

/** An endless level plane that shows only the scene's shadows and reflections. On a transparent film they get alpha. */
export interface Ground {
  /** Its y, in scene space. It hides no geometry. */
  height: number;
  /** These two go from 0 to 1. */
  reflection: number;
  roughness: number;
}

/** An even haze between two heights in scene space, endless to all sides. */
export interface Fog {
  bottom: number;
  top: number;
  /** For each metre. */
  density: number;
  /** The share of the light that it scatters and does not absorb. */
  color: Vec3;
  /** The mean cosine of scattering, -0.95 to 0.95. */
  anisotropy: number;
}

/** All that decides the image, apart from the scene. */
export interface View {
  camera: Camera;
  /** If it moves while the shutter is open, as an instance's `motion`. The lens and the projection stay `camera`'s. */
  cameraMotion?: Camera[];
  /** Every ray goes in the middle of the shutter, so nothing blurs. */
  sharp?: boolean;
  fog?: Fog;
  width: number;
  height: number;
  /** The most scattering events on a path, 0 to 1024. */
  bounces: number;
  seed: number;
  /** Unbiased: a box filter, no regularising, and glass stops shadow rays. It overrides the four options below. */
  reference: boolean;
  /**
   * Data other than base colour are displayed in colours of their own, whatever the exposure. The guides are for a
   * denoiser: albedo and normal as seen through smooth glass and mirrors.
   */
  output: FilmOutput | 'albedoGuide' | 'normalGuide';
  /** With `transparent`, the camera sees no environment, and alpha is coverage. Otherwise alpha is 1. */
  background: 'environment' | 'transparent' | 'blurred';
  /** The default is tent. */
  pixelFilter?: 'box' | 'tent' | 'gaussian';
  ground?: Ground;
  /** The most radiance that one path may bring after two or more bounces. */
  fireflyClamp?: number;
  /**
   * Adaptive sampling: from 16 samples on, a block of pixels stops once its noise is under this. Noise is the standard
   * error of luminance, over the mean of the block's and the image's; 0.01 is hard to see. For light outputs only.
   */
  noiseTarget?: number;
  /** Keeps what `filtered` displays need, as denoiser memory. It does not change the film. */
  previewFilter?: boolean;
  /** Keeps room for a film of so many pixels, so that a smaller preview moves no memory. It does not change the image. */
  roomForPixels?: number;
}

export interface DisplayRequest extends Display {
  /**
   * Through the preview filter, which also reuses the last view that was read so, if only the camera or the size has
   * changed since. It needs a settled beauty film of a view with `previewFilter`, and is skipped without that, for a
   * restored film, and if the budget has no room. It fades out by 512 samples.
   */
  filtered?: boolean;
  /** Shows how many samples each pixel has, from the first colour of TRAVERSAL_COST_RAMP to the last for the most. */
  sampleCounts?: boolean;
  /** Shows light as a band of that ramp for each stop, from four under middle grey to four over. */
  falseColor?: boolean;
}

export interface LaunchRequest {
  budgetMs: number;
  /** No sample past this count is started; at most 1,048,576. It may rise or fall between launches. */
  sampleLimit: number;
}

export interface Progress {
  /** Samples that every pixel had when the film last settled, which it does at the sample limit. */
  samples: number;
  /** Samples started, as a mean over the pixels: it moves smoothly. */
  samplesStarted: number;
  /** No path is in flight, so the film is fit to show or save once `samples` is 1 or more. */
  settled: boolean;
  /** Settled, and converged or at the sample limit or past it. */
  done: boolean;
  /** Every pixel has met the noise target, so `samples` rises no more. Until then that counts for those that go on. */
  converged: boolean;
}

export interface NativeTracer extends KernelControls {
  readonly device: DeviceInfo;
  /**
   * Builds the meshes' trees on other threads, or on the device in turns, so launches go on meanwhile. One call at a
   * time. Its own launches keep to 8 ms, or to `launchMs` if that is less.
   * It drops what an earlier call built and `update` never took.
   */
  prepareMeshes(meshes: MeshFile[], launchMs?: number): Promise<void>;
  /** How far `prepareMeshes` is, 0 to 1. */
  prepareProgress(): number;
  /** Makes a running `prepareMeshes` reject soon. */
  cancelPrepare(): void;
  /** Applies all the changes and clears the film, or throws and changes nothing. */
  update(changes: SceneChanges): void;
  /** Drops the paths in flight and clears the film. Width and height go up to 16,384. */
  setView(view: View): void;
  /** Moves data between the device and the host before it returns, which can take seconds. Or throws and changes nothing. */
  setLimits(limits: Limits): void;
  /**
   * Traces for about the budget, and blocks without spinning until the device is done. If there is work for it,
   * `meanwhile` runs while a GPU does that; of the tracer it may call only `finishDisplay`.
   */
  launch(request: LaunchRequest, meanwhile?: () => void): Progress;
  /** Fills `pixels` with width x height sRGB RGBA bytes, top row first. A number is the exposure in stops. */
  readDisplay(display: number | DisplayRequest, pixels: Uint8Array): void;
  /**
   * The same in two steps. The picture is of the film as it is now, and travels to the host while later launches run,
   * whatever they do to the film. Another start, or a `readDisplay`, drops it.
   */
  startDisplay(display: number | DisplayRequest): void;
  finishDisplay(pixels: Uint8Array): void;
  /** As `readDisplay`, for any image that is laid out as `readFilm` gives it, such as a denoised one. A view must be set. */
  develop(display: Display, linear: Float32Array, pixels: Uint8Array): void;
  /** Fills `counts` with each pixel's samples. */
  readSampleCounts(counts: Float32Array): void;
  /** Fills `pixels` with width x height linear premultiplied RGBA floats, top row first. */
  readFilm(pixels: Float32Array): void;
  /** Only while settled. Launches with a sample limit of 0 settle the film soonest. */
  filmState(): FilmState;
  /** Fills `sums` with those of as many pixels as it holds. */
  readSums(firstPixel: number, sums: Uint8Array): void;
  /** Clears the film and puts it at `state`. Then `writeSums` must give every pixel, or `setView` start afresh. */
  restoreFilm(state: FilmState): void;
  writeSums(firstPixel: number, sums: Uint8Array): void;
  /** Counts and times run from the last clearing of the film. */
  stats(): TracerStats;
  /** The last 16,384 runs of kernels, oldest first. */
  timeline(): KernelSpan[];
  /** By the driver's own count, how much more of the card is in use than before this process. Null if there is none. */
  driverBytes(): number | null;
  injectFault(fault: InjectedFault): void;
  /** Frees the device. No other call may follow. */
  close(): void;
}

export interface Addon {
  Tracer: new (options: TracerOptions) => NativeTracer;
  /** What the CUDA compiler reported. Empty in a build without nvcc. */
  kernelBuilds(): KernelBuild[];
  variantSources(): VariantSources;
  /** The GPUs that CUDA offers this process, in its order. With none, it throws the reason. */
  cudaCards(): Pick<DeviceInfo, 'name' | 'totalBytes'>[];
  /** Picks one of those for every tracer of the process, before any is opened. The default is the first. */
  useCudaCard(index: number): void;
}
