// What each picture of an export shows.
import { multiply, transformDirection, transformPoint, translation } from '../../document/affine';
import type { DocumentModel, SceneDocument } from '../../document/document';
import { movedCamera } from '../../document/camera';
import { movedLight } from '../../document/light';
import { rotationAbout } from '../../document/rotation';
import type { Scene } from '../../document/scene';
import { scale, subtract } from '../../document/vector-math';
import { MOST_EXPORTED_FRAMES, type ExportRequest } from '../../protocol/export-request';
import { liveChoicesOf, type LiveView } from '../../protocol/live-view';

export interface Shot {
  view: LiveView;
  /** For a frame of an animation: the models at its time. */
  models?: DocumentModel[];
}

function stillView(document: SceneDocument, scene: Scene, { format, transparent }: ExportRequest): LiveView {
  const { outputWidth: width, outputHeight: height, outputSamples: sampleLimit } = document.settings;
  const settings = { ...document.settings, sampleLimit, view: 'beauty' as const };
  const hasAlpha = format === 'png' || format === 'exr';
  if (transparent && hasAlpha) settings.backdrop = 'transparent';
  if (settings.backdrop === 'transparent' && format === 'mp4')
    Object.assign(settings, { backdrop: 'color', backdropColor: [1, 1, 1] });
  return {
    ...liveChoicesOf({ ...document, settings }, scene.bounds),
    width,
    height,
    contentId: 0,
    paused: false,
    pace: 'full',
  };
}

/** The camera and the light go round together, so the model seems to turn under a light that stands still. */
export function turned(view: LiveView, degrees: number): LiveView {
  const { camera, look } = view;
  const spin = rotationAbout([0, 1, 0], -degrees);
  const turn = multiply(translation(camera.target), multiply(spin, translation(scale(camera.target, -1))));
  return {
    ...view,
    camera: { ...camera, position: transformPoint(turn, camera.position), up: transformDirection(spin, camera.up) },
    look: {
      ...look,
      environmentRotationDegrees: (look.environmentRotationDegrees + degrees) % 360,
      addedLights: look.addedLights.map((light) => movedLight(light, turn)),
    },
  };
}

/** Each animated model plays its chosen clip from the start, and holds its end until the longest is over. */
function animationShots(view: LiveView, { models }: SceneDocument, scene: Scene, framesPerSecond: number): Shot[] {
  const clips = models.map(({ animation = 0 }, at) => scene.models[at].animations.at(animation));
  if (!clips.some(Boolean)) throw new Error('No model in the scene has an animation.');
  const count = Math.max(
    1,
    Math.round(framesPerSecond * Math.max(...clips.map((clip) => (clip ? clip.end - clip.start : 0)))),
  );
  if (count > MOST_EXPORTED_FRAMES)
    throw new Error(`An export has at most ${MOST_EXPORTED_FRAMES.toLocaleString('en')} frames.`);
  return Array.from({ length: count }, (_, frame) => ({
    view,
    models: models.map((model, at) => {
      const clip = clips[at];
      return clip ? { ...model, time: Math.min(clip.start + frame / framesPerSecond, clip.end) } : model;
    }),
  }));
}

export function shotsOf(document: SceneDocument, scene: Scene, request: ExportRequest): Shot[] {
  const { kind, frames, framesPerSecond } = request;
  const view = stillView(document, scene, request);
  if (kind === 'animation') return animationShots(view, document, scene, framesPerSecond);
  return kind === 'still'
    ? [{ view }]
    : Array.from({ length: frames }, (_, frame) => ({ view: turned(view, (360 * frame) / frames) }));
}

/** The same view in a scene whose origin lies elsewhere, as another pose's may. */
export function inSpaceOf(posed: Scene, scene: Scene, view: LiveView): LiveView {
  const offset = subtract(scene.origin, posed.origin);
  const shift = translation(offset);
  const { camera, look, bounds } = view;
  return {
    ...view,
    camera: movedCamera(camera, offset),
    look: { ...look, addedLights: look.addedLights.map((light) => movedLight(light, shift)) },
    bounds: { min: transformPoint(shift, bounds.min), max: transformPoint(shift, bounds.max) },
  };
}
