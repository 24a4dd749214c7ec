// What main asks of its child processes.
import type { MapRequest } from '../document/edits/edited-materials';
import type { ImportedFiles } from '../document/edits/edited-scene';
import type { ImportedMaps, SceneEdits } from '../document/edits/edits';
import type { Props } from '../document/edits/references';
import type { Glint } from '../document/highlight';
import type { Material } from '../document/material';
import type { Place } from '../document/projection';
import type { ImportSource } from '../document/model';
import type { CachedFile, MeshFile, Scene } from '../document/scene';
import type { TracerStats } from '../document/stats';
import type { TraversalResult } from '../document/traversal-result';
import type { FrameSize, Picture } from './frames';
import type { LiveView } from './live-view';
import type { EngineInfo, UserLimits } from './window-state';

/** `keep` lists the cache files in use, which trimming the cache must leave. */
export type ImporterCalls = {
  /** Its preview, if textures are slow to come, is the scene without them. */
  importModels: (request: { sources: ImportSource[]; keep: string[] }) => Scene;
  importEnvironment: (request: { path: string; keep: string[] }) => { map: CachedFile; warnings: string[] };
  /** `reason` is a phrase. */
  importMaps: (request: { requests: MapRequest[]; keep: string[] }) => {
    maps: ImportedMaps;
    problems: { path: string; reason: string }[];
  };
  importProps: (request: { studioPath: string; keep: string[] }) => Props;
  environmentThumbnail: (request: { path: string; keep: string[] }) => Picture;
  /** `scene` has its edits, and the lights that shine. */
  exportGlb: (request: { path: string; scene: Scene }) => { warnings: string[] };
};

/** What the engine traces. It points at the scene cache, so a new engine can be given it again. */
export interface Content extends ImportedFiles {
  id: number;
  environmentMap: CachedFile;
}

/** The engine's one argument, as JSON. */
export interface EngineSetup {
  /** Holds the addon and tessera-bench. */
  nativeFolder: string;
  /** It outlasts the engine, and the next one goes on from it. */
  checkpointFile: string;
  device: 'auto' | 'cpu';
  budgetBytes: number | null;
  /** Set once a launch has timed out or hung. */
  longestLaunchMs: number | null;
}

export type EngineEvent =
  /** The tracer has failed. A CUDA error is sticky, so main then replaces the process. */
  | { type: 'fault'; cause: string; isTimeout: boolean }
  /** The engine lives on, but the user should know. */
  | { type: 'warning'; title: string; detail: string };

export interface SavedImage extends FrameSize {
  samples: number;
  isDenoised: boolean;
}

/** What a place in the viewport shows. */
export interface Picked extends Glint {
  path: string;
  material: string;
  /** Along the camera's axis. */
  depth: number;
}

export interface Probed {
  /** Premultiplied RGBA, before exposure. It is denoised if the picture is. */
  linear: number[];
  samples: number;
}

/** A call that meets a fault is not answered: it fails when main ends the process. */
export type EngineCalls = {
  describe: (request: null) => EngineInfo;
  /** Comes with the engine's end of a frame port. */
  connect: (request: { frameFile: string }) => void;
  /** Answers when there is one. */
  nextEvent: (request: null) => EngineEvent;
  /** `isIdle`: only a call can bring it work. */
  ping: (request: null) => { isIdle: boolean };
  /** Builds trees while the old content goes on rendering, then swaps. If it fails, nothing has changed. */
  show: (content: Content & { edits?: SceneEdits }) => void;
  /** Makes a running `show` fail, if there is still time. */
  cancelShow: (request: null) => void;
  adjust: (view: LiveView) => void;
  /** What it leaves out stays as it is. */
  edit: (change: Partial<SceneEdits>) => void;
  /** These objects get an outline. */
  select: (paths: string[]) => void;
  pick: (place: Place) => Picked | null;
  probe: (place: Place) => Probed | null;
  /** `on` is one of the props. */
  swatch: (request: {
    material: Material;
    on: MeshFile;
    textures: CachedFile[];
    props: Props;
    sizeMetres: number;
  }) => Picture;
  /** Writes a picture of the content, of the view's size and with its sample limit. */
  render: (request: { path: string; view: LiveView; edits: SceneEdits; layers: boolean }) => SavedImage;
  /** Makes a running `render` fail. */
  cancelRender: (request: null) => void;
  /** Takes the view and goes on from the checkpoint, if that is of this image. Gives the samples that it brought. */
  resume: (view: LiveView) => number;
  /** If it fails, nothing has changed. */
  setLimits: (change: Partial<UserLimits>) => void;
  /** The exposure, in stops, that suits this view of the content. */
  meter: (view: LiveView) => number;
  /** Takes the view, and waits until its image is at full resolution. With `layers`, an edit meanwhile makes it fail. */
  save: (request: { path: string; view: LiveView; layers?: boolean }) => SavedImage;
  stats: (request: null) => TracerStats;
  /** Writes the tracer's statistics as JSON, and `extras` over them. */
  exportStats: (request: { path: string; extras: object }) => void;
  exportTrace: (request: { path: string }) => void;
  /** Stackless against stack traversal, on this view of the content. */
  compare: (view: LiveView) => TraversalResult;
  /** Makes a running `compare` fail. */
  cancelCompare: (request: null) => void;
  /** For tests: the addon's call of this name. Refused unless TESSERA_FAULTS is set. */
  injectFault: (fault: object) => void;
};
