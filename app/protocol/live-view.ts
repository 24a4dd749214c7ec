import type { Camera } from '../document/camera';
import type { FilmOutput } from '../document/display';
import { groundedBounds, lookOf, type SceneDocument } from '../document/document';
import { withLens } from '../document/lens';
import type { Look } from '../document/look';
import { shutterSecondsOf } from '../document/motion';
import { cameraMotionOf } from '../document/motion-camera';
import { spinOf, type Spin } from '../document/motion-spin';
import type { Region } from '../document/projection';
import type { Scene } from '../document/scene';
import type { Bounds } from '../document/vector';
import type { FrameSize } from './frames';

/** What the user's choices mean to the engine. */
export interface LiveChoices {
  camera: Camera;
  /** The keys of the file's camera that it looks through, if that moves. */
  cameraMotion?: Camera[];
  /** A turntable's. */
  spin?: Spin;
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

/** Without `scene`, the camera stands still. */
export function liveChoicesOf(
  document: Pick<SceneDocument, 'camera' | 'settings' | 'meteredStops'>,
  bounds: Bounds,
  scene?: Scene,
): LiveChoices {
  const { exposureStops, sampleLimit, bounces, view } = document.settings;
  const cameraMotion = scene && shutterSecondsOf(document.settings) > 0 && cameraMotionOf(scene, document.camera);
  const spin = spinOf(document.settings, document.camera);
  return {
    ...(cameraMotion && { cameraMotion }),
    ...(spin && { spin }),
    ...{ camera: withLens(document.camera, document.settings), look: lookOf(document, bounds) },
    bounds: groundedBounds(document.settings, bounds),
    ...{ exposureStops, sampleLimit, bounces },
    output: view === 'sampleCount' ? 'beauty' : view,
    sampleCounts: view === 'sampleCount',
  };
}
