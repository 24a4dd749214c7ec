// A view that stands where one of the file's cameras does is that camera's, and moves with it.
import { movedCamera, type Camera } from './camera';
import { targetDistance } from './lens';
import { axesOf } from './projection';
import type { Scene } from './scene';
import { length, subtract } from './vector-math';

type Cameras = Pick<Scene, 'cameras' | 'cameraMotions' | 'origin'>;

/** In radians, and in distances to the target. It allows for the rounding of a trip through a project. */
const SAME_POSE = 1e-6;

function isSamePose(a: Camera, b: Camera): boolean {
  const [axesA, axesB] = [a, b].map(axesOf);
  return (
    length(subtract(a.position, b.position)) <= SAME_POSE * targetDistance(b) &&
    length(subtract(axesA.forward, axesB.forward)) <= SAME_POSE &&
    length(subtract(axesA.up, axesB.up)) <= SAME_POSE
  );
}

const isSameLens = (a: Camera, b: Camera): boolean =>
  a.fovDegrees === b.fovDegrees && a.orthographicHeight === b.orthographicHeight;

/** Which of the file's cameras the view looks through, or -1. */
function indexOf({ cameras }: Cameras, view: Camera): number {
  const exact = cameras.findIndex((camera) => isSameLens(view, camera) && isSamePose(view, camera));
  return exact >= 0 ? exact : cameras.findIndex((camera) => isSamePose(view, camera));
}

/** The keys of the file's camera that the view looks through, if that moves. */
export function cameraMotionOf(scene: Cameras, view: Camera): Camera[] | undefined {
  return scene.cameraMotions?.[indexOf(scene, view)] ?? undefined;
}

/**
 * The view in `to`, which is `from` at another time, if it looks through a camera of the file that differs there.
 * A lens that the user chose stays.
 */
export function followedCamera(view: Camera, from: Cameras, to: Cameras): Camera | undefined {
  const index = indexOf(from, view);
  if (index < 0 || from.cameras.length !== to.cameras.length) return undefined;
  const [before, after] = [from.cameras[index], to.cameras[index]];
  if (isSameLens(before, after) && isSamePose(movedCamera(before, subtract(from.origin, to.origin)), after))
    return undefined;
  const { position, target, up } = after;
  return isSameLens(view, before) ? { ...view, ...after } : { ...view, position, target, up };
}
