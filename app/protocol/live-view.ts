import type { Camera } from '../document/camera';
import type { FilmOutput } from '../document/display';
import { groundedBounds, lookOf, type SceneDocument } from '../document/document';
import { withLens } from '../document/lens';
import type { Look } from '../document/look';
import type { Region } from '../document/projection';
import type { Bounds } from '../document/vector';
import type { FrameSize } from './frames';

/** What the user's choices mean to the engine. */
export interface LiveChoices {
  camera: Camera;
  look: Look;
  /** Their lowest point places the ground. */
  bounds: Bounds;
  exposureStops: number;
  sampleLimit: number;
  bounces: number;
  output: FilmOutput;
  /** Shows how many samples each pixel of the output has. */
  sampleCounts: boolean;
}

/** How the engine traces its content. */
export interface LiveView extends LiveChoices, FrameSize {
  /** The content that this view is meant for. New content is not traced until its own view has come. */
  contentId: number;
  paused: boolean;
  /** How much of the device to take: all, a share while another program is in front, or none. */
  pace: 'full' | 'background' | 'rest';
  /** Only this part is traced. */
  region?: Region;
  falseColor?: boolean;
}

export function liveChoicesOf(
  document: Pick<SceneDocument, 'camera' | 'settings' | 'meteredStops'>,
  bounds: Bounds,
): LiveChoices {
  const { exposureStops, sampleLimit, bounces, view } = document.settings;
  return {
    ...{ camera: withLens(document.camera, document.settings), look: lookOf(document, bounds) },
    bounds: groundedBounds(document.settings, bounds),
    ...{ exposureStops, sampleLimit, bounces },
    output: view === 'sampleCount' ? 'beauty' : view,
    sampleCounts: view === 'sampleCount',
  };
}
