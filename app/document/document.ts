import type { Camera } from './camera';
import type { ModelSource } from './model';

export interface RenderSettings {
  exposureStops: number;
  /** Tracing stops at this many samples a pixel. */
  sampleLimit: number;
  bounces: number;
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
  camera: Camera;
  settings: RenderSettings;
}

export const MAX_MODELS = 256;

export const DEFAULT_SETTINGS: RenderSettings = { exposureStops: 0, sampleLimit: 4096, bounces: 8 };

export const SETTING_RANGES: Record<keyof RenderSettings, { min: number; max: number }> = {
  exposureStops: { min: -32, max: 32 },
  sampleLimit: { min: 1, max: 1_048_576 },
  bounces: { min: 0, max: 1024 },
};
