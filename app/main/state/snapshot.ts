// Which changes of a document are work, to be undone and saved. Moving the camera, going to another time and switching
// to a channel are only ways of looking. Another lens is work.
import { isDeepStrictEqual } from 'node:util';
import type { Camera } from '../../document/camera';
import { MODEL_SETTINGS, type RenderSettings, type SceneDocument } from '../../document/document';
import { NO_EDITS } from '../../document/edits/edits';
import { namesOf, omit, pick } from '../../document/fields';

const lensOf = ({ fovDegrees, orthographicHeight }: Camera) => [fovDegrees, orthographicHeight !== undefined];

function workIn(document: SceneDocument, ignored: (keyof RenderSettings)[]) {
  const { models, settings, camera } = document;
  const rest = omit(document, ['models', 'camera', 'settings', 'projectPath']);
  return [rest, models.map((model) => omit(model, ['time'])), omit(settings, ['view', ...ignored]), lensOf(camera)];
}

export function isSameWork(a: SceneDocument, b: SceneDocument, ignored: (keyof RenderSettings)[] = []): boolean {
  return a === b || isDeepStrictEqual(workIn(a, ignored), workIn(b, ignored));
}

/** `present` with the work of `earlier`. The camera stays, unless its lens was another. */
export function withWorkOf(earlier: SceneDocument, present: SceneDocument): SceneDocument {
  const isSameLens = isDeepStrictEqual(lensOf(earlier.camera), lensOf(present.camera));
  const models = earlier.models.map(
    (model) => present.models.find((now) => isDeepStrictEqual(omit(now, ['time']), omit(model, ['time']))) ?? model,
  );
  return {
    ...{ ...earlier, models, projectPath: present.projectPath, camera: isSameLens ? present.camera : earlier.camera },
    settings: { ...earlier.settings, view: present.settings.view },
  };
}

interface Work {
  document: SceneDocument;
  /** As it was opened or last saved. */
  saved: SceneDocument | null;
}

/** Without a project, how long to trace is nothing to lose. */
export function isUnsaved({ document, saved }: Work): boolean {
  return !saved || !isSameWork(document, saved, document.projectPath ? [] : ['sampleLimit', 'noiseTarget', 'denoise']);
}

/** Whether it holds more than the light and the settings, which go on to the next model. */
export function belongsToModel({ projectPath, models, edits, views }: SceneDocument): boolean {
  return !isDeepStrictEqual(edits, NO_EDITS) || projectPath !== null || models.length > 1 || views.length > 0;
}

/** What counts as saved of a model that has just opened: not the settings that it has taken over unsaved and unasked. */
export function savedOfNewModel(opened: SceneDocument, { document, saved }: Work): SceneDocument {
  if (!saved || belongsToModel(document)) return opened;
  const own = pick(opened.settings, ['exposureStops', ...namesOf(MODEL_SETTINGS)]);
  const { environmentPath } = opened.environmentPath === document.environmentPath ? saved : opened;
  return { ...opened, environmentPath, settings: { ...saved.settings, ...own } };
}
