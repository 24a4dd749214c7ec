// What becomes of the camera when the models change.
import type { Camera } from '../../document/camera';
import type { DocumentModel } from '../../document/document';
import { frameFromHere, initialCamera } from '../../document/framing';
import type { Scene } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { add, scale, subtract } from '../../document/vector-math';

/** Start from the scene's own view; frame the whole scene from the present direction; or show the same picture. */
export type ViewChange = 'reset' | 'reframe' | 'keep';

/** The models of `after` that show something which was not on screen: another file, member or scene. */
export function newcomers(before: DocumentModel[], after: DocumentModel[]): DocumentModel[] {
  return after.filter(
    ({ id, member, scene }) => !before.some((old) => old.id === id && old.member === member && old.scene === scene),
  );
}

export function viewChangeOf(before: DocumentModel[], after: DocumentModel[]): ViewChange {
  const arrivals = newcomers(before, after).length;
  if (arrivals === after.length) return 'reset';
  if (arrivals > 0 || before.length !== after.length) return 'reframe';
  const differs = (choice: keyof DocumentModel) =>
    after.some((model, index) => model[choice] !== before[index][choice]);
  if (after.length === 1) return differs('upAxis') ? 'reset' : 'keep';
  return differs('upAxis') || differs('unit') || differs('beside') ? 'reframe' : 'keep';
}

/** The same view in another scene's space: a new pose can move the origin, and a new unit scales everything. */
function carried(camera: Camera, from: Scene, to: Scene): Camera {
  const factor = to.metresPerUnit / from.metresPerUnit;
  const shift = subtract(scale(from.origin, factor), to.origin);
  if (factor === 1 && shift.every((step) => step === 0)) return camera;
  const carry = (point: Vec3) => add(scale(point, factor), shift);
  return {
    ...camera,
    position: carry(camera.position),
    target: carry(camera.target),
    ...(camera.orthographicHeight && { orthographicHeight: camera.orthographicHeight * factor }),
  };
}

/** Gives `camera` itself if it need not move. */
export function cameraAfter(
  change: ViewChange,
  camera: Camera,
  from: Scene | undefined,
  to: Scene,
  aspect: number,
): Camera {
  if (change === 'reset' || !from) return initialCamera(to, aspect);
  return change === 'reframe' ? frameFromHere(camera, to.bounds, aspect) : carried(camera, from, to);
}
