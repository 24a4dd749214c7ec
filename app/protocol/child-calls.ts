// What main asks of its child processes.
import type { Camera } from '../document/camera';
import type { RenderSettings } from '../document/document';
import type { ModelSource } from '../document/model';
import type { CachedFile, Scene } from '../document/scene';
import type { FrameSize } from './frames';
import type { EngineInfo } from './window-state';

/** `keep` lists the cache files in use, which trimming the cache must leave. */
export type ImporterCalls = {
  /** Its preview, if textures are slow to come, is the scene without them. */
  importModels: (request: { sources: ModelSource[]; keep: string[] }) => Scene;
  importEnvironment: (request: { path: string; keep: string[] }) => { map: CachedFile; warnings: string[] };
};

/** What the engine traces. It points at the scene cache, so a new engine can be given it again. */
export interface Content {
  id: number;
  scene: Scene;
  environmentMap: CachedFile;
}

/** How the engine traces it. */
export interface LiveView extends RenderSettings, FrameSize {
  /** The content that this view is meant for. New content is not traced until its own view has come. */
  contentId: number;
  camera: Camera;
  paused: boolean;
}

export type EngineCalls = {
  describe: (request: null) => EngineInfo;
  /** Comes with the engine's end of a frame port. */
  connect: (request: { frameFile: string }) => void;
  /** Answers with the cause when the tracer fails. A CUDA error is sticky, so main then replaces the process. */
  untilFault: (request: null) => string;
  /** Builds trees while the old content goes on rendering, then swaps. If it fails, nothing has changed. */
  show: (content: Content) => void;
  /** Makes a running `show` fail, if there is still time. */
  cancelShow: (request: null) => void;
  adjust: (view: LiveView) => void;
  /** The exposure, in stops, that suits this view of the content. The image starts again. */
  meter: (view: LiveView) => number;
  /** Waits until the image is at full resolution. */
  save: (request: { path: string }) => FrameSize & { samples: number };
};
