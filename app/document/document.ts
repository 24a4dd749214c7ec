import type { Camera } from './camera';
import { FILM_OUTPUTS } from './display';
import type { SceneEdits } from './edits/edits';
import { namesOf, omit, pick } from './fields';
import { lampLight, type Lamp } from './lamps';
import type { Lens } from './lens';
import { DEFAULT_LOOK, LOOK_RANGES, type Look } from './look';
import type { ModelSource } from './model';
import type { Bounds, Vec3 } from './vector';

/** What the viewport can show. The traversal cost is an overlay instead. */
export const VIEWS = [...FILM_OUTPUTS.filter((output) => output !== 'traversalCost'), 'sampleCount'] as const;

/** What the window's panels set. Where it differs from a look, it is relative to the scene and to its light. */
export interface RenderSettings extends Omit<Look, 'addedLights' | 'fireflyClamp'>, Lens {
  exposureStops: number;
  /** Tracing stops at this many samples a pixel. */
  sampleLimit: number;
  bounces: number;
  lamps: Lamp[];
  /** The firefly clamp, in multiples of the metered white. 0 is off. */
  clampWhites: number;
  view: (typeof VIEWS)[number];
  /** Of the ground over the lowest point of the files' objects, in metres. */
  groundLift: number;
  /** Of exported pictures. */
  outputWidth: number;
  outputHeight: number;
  outputSamples: number;
  /** The camera is the exported picture's, and the viewport shows that picture whole, with what lies around it. */
  aspectGuide: boolean;
  motionBlur: boolean;
  /** The share of a frame that it is open. */
  shutter: number;
  framesPerSecond: number;
  /** A still is blurred as a frame of a turntable that takes so long for a turn. 0 is off. */
  turntableSeconds: number;
}

export interface DocumentModel extends ModelSource {
  /** Stays the same while other models come and go, so that an edit on its way cannot reach the wrong one. */
  id: number;
}

/** All that the user chose: the source files, and the edits over them. The image follows from this alone. */
export interface SceneDocument {
  /** At least one. All paths are absolute. */
  models: DocumentModel[];
  environmentPath: string;
  /** Without its lens, which is among the settings. */
  camera: Camera;
  settings: RenderSettings;
  /** The exposure as it was last metered, whatever the user has set since. */
  meteredStops: number;
  edits: SceneEdits;
  views: SavedView[];
  /** The project file that it was read from or saved to. */
  projectPath: string | null;
}

export interface SavedView {
  name: string;
  /** In scene space plus the scene's origin, which stays the same place when that origin moves. */
  camera: Camera;
}

export const MAX_MODELS = 256;

/** These suit one model and no other, so they start afresh with the next. */
export const MODEL_SETTINGS = {
  fileLights: true,
  fileLightMultiplier: 1,
  fileLightRadius: 0,
  focusDistance: null,
  groundLift: 0,
};

export const DEFAULT_SETTINGS: RenderSettings = {
  ...omit(DEFAULT_LOOK, ['addedLights', 'fireflyClamp']),
  ...MODEL_SETTINGS,
  ...{ exposureStops: 0, sampleLimit: 4096, bounces: 8, ground: true, noiseTarget: 0.01 },
  ...{ lamps: [], clampWhites: 0, view: 'beauty', depthOfField: false, fStop: 1.4 },
  ...{ outputWidth: 1920, outputHeight: 1080, outputSamples: 256, aspectGuide: false },
  ...{ motionBlur: false, shutter: 0.5, framesPerSecond: 24, turntableSeconds: 0 },
};

export const SETTING_RANGES = {
  ...omit(LOOK_RANGES, ['fireflyClamp']),
  exposureStops: { min: -32, max: 32 },
  sampleLimit: { min: 1, max: 1_048_576 },
  bounces: { min: 0, max: 1024 },
  clampWhites: { min: 0, max: 100_000 },
  fStop: { min: 0.01, max: 1000 },
  focusDistance: { min: 1e-9, max: 1e12 },
  groundLift: { min: -1e9, max: 1e9 },
  outputWidth: { min: 1, max: 16_384 },
  outputHeight: { min: 1, max: 16_384 },
  outputSamples: { min: 1, max: 1_048_576 },
  shutter: { min: 0, max: 2 },
  framesPerSecond: { min: 1, max: 240 },
  turntableSeconds: { min: 0, max: 3600 },
};

/** What the settings mean for a scene of these bounds. */
export function lookOf(
  { settings, meteredStops }: Pick<SceneDocument, 'settings' | 'meteredStops'>,
  bounds: Bounds,
): Look {
  const addedLights = settings.lamps.flatMap((lamp, index) => (lamp.off ? [] : lampLight(lamp, index, bounds)));
  const fireflyClamp = settings.clampWhites * 2 ** -meteredStops;
  return pick({ ...settings, addedLights, fireflyClamp }, namesOf(DEFAULT_LOOK));
}

/** Bounds whose lowest point is where the ground lies. */
export function groundedBounds({ groundLift }: RenderSettings, bounds: Bounds): Bounds {
  const lifted = ([x, y, z]: Vec3): Vec3 => [x, y + groundLift, z];
  return { min: lifted(bounds.min), max: lifted(bounds.max) };
}
