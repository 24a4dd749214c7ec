// What each picture of an export shows.
import { transformPoint, translation } from '../../document/affine';
import { movedCamera } from '../../document/camera';
import type { SceneDocument } from '../../document/document';
import { omit } from '../../document/fields';
import { movedLight } from '../../document/light';
import type { ImportSource } from '../../document/model';
import { shutterSecondsOf, type MotionSettings } from '../../document/motion';
import { cameraMotionOf, followedCamera } from '../../document/motion-camera';
import type { Scene } from '../../document/scene';
import { frameCountOf, poseAt, turnedAround } from '../../document/sequence';
import { subtract } from '../../document/vector-math';
import { MOST_EXPORTED_FRAMES, type ExportRequest } from '../../protocol/export-request';
import { liveChoicesOf, type LiveView } from '../../protocol/live-view';
import { sourceOf } from '../loading/import-files';
import { needsImportFor } from '../loading/shutter-keeper';

export interface Shot {
  view: LiveView;
  /** The models at its time and with its shutter, unless the window's scene is those. */
  sources?: ImportSource[];
  /** If the view is through one of the file's cameras, it moves with that. */
  followsCamera?: boolean;
}

/** A sequence has its own frame rate, and only a turntable's frames turn. */
function motionOf(settings: MotionSettings, { kind, frames, framesPerSecond }: ExportRequest): MotionSettings {
  if (kind === 'still') return settings;
  return { ...settings, framesPerSecond, turntableSeconds: kind === 'turntable' ? frames / framesPerSecond : 0 };
}

function stillView(document: SceneDocument, scene: Scene, { format, transparent }: ExportRequest): LiveView {
  const { outputWidth: width, outputHeight: height, outputSamples: sampleLimit } = document.settings;
  const settings = { ...document.settings, sampleLimit, view: 'beauty' as const };
  const hasAlpha = format === 'png' || format === 'exr';
  if (transparent && hasAlpha) settings.backdrop = 'transparent';
  if (settings.backdrop === 'transparent' && format === 'mp4')
    Object.assign(settings, { backdrop: 'color', backdropColor: [1, 1, 1] });
  return {
    ...liveChoicesOf({ ...document, settings }, scene.bounds, scene),
    width,
    height,
    contentId: 0,
    paused: false,
    pace: 'full',
  };
}

export function turned(view: LiveView, degrees: number): LiveView {
  return { ...omit(view, ['cameraMotion']), ...turnedAround(view.camera, view.look, degrees) };
}

/** Each animated model plays its chosen clip from the start, and holds its end until the longest is over. */
function animationShots(view: LiveView, { models, settings }: SceneDocument, scene: Scene): Shot[] {
  const { framesPerSecond } = settings;
  const shutterSeconds = shutterSecondsOf(settings);
  const clips = models.map(({ animation = 0 }, at) => scene.models[at].animations.at(animation));
  if (!clips.some(Boolean)) throw new Error('No model in the scene has an animation.');
  const count = frameCountOf(clips, framesPerSecond);
  if (count > MOST_EXPORTED_FRAMES)
    throw new Error(`An export has at most ${MOST_EXPORTED_FRAMES.toLocaleString('en')} frames.`);
  return Array.from({ length: count }, (_, frame) => ({
    view,
    followsCamera: shutterSeconds > 0,
    sources: models.map((model, at) => {
      const clip = clips[at];
      if (!clip) return sourceOf(model);
      const pose = poseAt(clip, frame / framesPerSecond, shutterSeconds);
      return sourceOf({ ...model, time: pose.time }, pose.shutterSeconds);
    }),
  }));
}

export function shotsOf(shown: SceneDocument, scene: Scene, request: ExportRequest): Shot[] {
  const { kind, frames } = request;
  const document = { ...shown, settings: { ...shown.settings, ...motionOf(shown.settings, request) } };
  const view = stillView(document, scene, request);
  if (kind === 'animation') return animationShots(view, document, scene);
  const shutterSeconds = shutterSecondsOf(document.settings);
  const posed = needsImportFor(scene, shutterSeconds) && {
    sources: document.models.map((model) => sourceOf(model, shutterSeconds)),
  };
  return kind === 'still'
    ? [{ view, ...posed, followsCamera: shutterSeconds > 0 }]
    : Array.from({ length: frames }, (_, frame) => ({ view: turned(view, (360 * frame) / frames), ...posed }));
}

/** The same view in a scene whose origin lies elsewhere, as another pose's may. */
function inSpaceOf(posed: Scene, scene: Scene, view: LiveView): LiveView {
  const offset = subtract(scene.origin, posed.origin);
  const shift = translation(offset);
  const { camera, look, bounds, spin } = view;
  return {
    ...view,
    camera: movedCamera(camera, offset),
    ...(spin && { spin: { ...spin, x: spin.x + offset[0], z: spin.z + offset[2] } }),
    look: { ...look, addedLights: look.addedLights.map((light) => movedLight(light, shift)) },
    bounds: { min: transformPoint(shift, bounds.min), max: transformPoint(shift, bounds.max) },
  };
}

/** The view of a shot of the window's `scene`, once its sources have been imported as `posed`. */
export function posedView({ view, followsCamera }: Shot, scene: Scene, posed: Scene): LiveView {
  const carried = inSpaceOf(posed, scene, omit(view, ['cameraMotion']));
  if (!followsCamera) return carried;
  const camera = followedCamera(view.camera, scene, posed) ?? carried.camera;
  const cameraMotion = cameraMotionOf(posed, camera);
  return { ...carried, camera, ...(cameraMotion && { cameraMotion }) };
}
