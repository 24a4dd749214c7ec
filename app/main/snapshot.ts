import { isDeepStrictEqual } from 'node:util';
import type { Camera } from '../document/camera';
import type { RenderSettings, SceneDocument } from '../document/document';
import { omit, pick } from '../document/fields';

/** Moving the camera and switching to a channel are ways of looking, and no edits. Another lens is one. */
function workIn(document: SceneDocument, ignored: (keyof RenderSettings)[]) {
  const { settings, camera } = document;
  return [omit(document, ['camera', 'settings', 'projectPath']), omit(settings, ['view', ...ignored]), lensOf(camera)];
}

const lensOf = ({ fovDegrees, orthographicHeight }: Camera) => [fovDegrees, orthographicHeight !== undefined];

export function isSameWork(a: SceneDocument, b: SceneDocument, ignored: (keyof RenderSettings)[] = []): boolean {
  return a === b || isDeepStrictEqual(workIn(a, ignored), workIn(b, ignored));
}

/** `present` with the work of `earlier`. The camera stays, unless its lens was another. */
export function withWorkOf(earlier: SceneDocument, present: SceneDocument): SceneDocument {
  const isSameLens = isDeepStrictEqual(lensOf(earlier.camera), lensOf(present.camera));
  return {
    ...{ ...earlier, ...pick(present, ['projectPath']), camera: isSameLens ? present.camera : earlier.camera },
    settings: { ...earlier.settings, view: present.settings.view },
  };
}

/** `saved` is the document as it was opened or last saved. Without a project, how long to trace is nothing to lose. */
export function isUnsaved({ document, saved }: { document: SceneDocument; saved: SceneDocument | null }): boolean {
  return !saved || !isSameWork(document, saved, document.projectPath ? [] : ['sampleLimit', 'noiseTarget', 'denoise']);
}
