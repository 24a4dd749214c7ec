import { AXES, boundsCenter, boundsCorners, boundsDiagonal, boundsSize, isEmptyBounds } from './bounds';
import type { Camera } from './camera';
import type { Scene } from './scene';
import type { Bounds, Vec3 } from './vector';
import { add, cross, dot, normalize, scale, subtract } from './vector-math';

/** About a 40 mm lens on full frame: depth shows, and near parts do not bulge. */
export const DEFAULT_FOV_DEGREES = 35;

/** The share of the picture's width or height that the bounds may fill. */
const FILL = 0.92;
/** A model thinner than this share of its longest side is seen more from its broad face. */
const FLAT_RATIO = 0.1;
const UP: Vec3 = [0, 1, 0];

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Gives a scene with no extent a metre of it, so that there is something to look at. */
function withExtent(bounds: Bounds): Bounds {
  if (!isEmptyBounds(bounds) && boundsDiagonal(bounds) > 0) return bounds;
  const center: Vec3 = isEmptyBounds(bounds) ? [0, 0, 0] : bounds.min;
  return { min: subtract(center, [0.5, 0.5, 0.5]), max: add(center, [0.5, 0.5, 0.5]) };
}

/** From the model towards the camera: in front (+Z, as in glTF), to the right and above. */
function viewingSide([x, y, z]: Vec3): Vec3 {
  const flat = FLAT_RATIO * Math.max(x, y, z);
  const azimuth = radians(z < flat ? 20 : x < flat ? 65 : 35);
  const elevation = radians(y < flat ? 40 : Math.min(x, z) < flat ? 10 : 20);
  return [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
}

/**
 * Slides two opposite sides of the view in until each touches a corner; the camera is where they meet. Near corners
 * look larger, so that is a little off the centre line.
 */
function fitAlong(side: Vec3, slope: number, back: Vec3, corners: Vec3[]): { shift: Vec3; distance: number } {
  const [high, low] = [1, -1].map((sign) =>
    Math.max(...corners.map((corner) => sign * dot(corner, side) + slope * dot(corner, back))),
  );
  return { shift: scale(side, (high - low) / 2), distance: (high + low) / (2 * slope) };
}

/** The nearest three-quarter view that holds all of `bounds`. `aspect` is width over height. */
export function frameBounds(bounds: Bounds, aspect: number, fovDegrees = DEFAULT_FOV_DEGREES): Camera {
  const box = withExtent(bounds);
  const center = boundsCenter(box);
  const corners = boundsCorners(box).map((corner) => subtract(corner, center));
  const back = viewingSide(boundsSize(box));
  const right = normalize(cross(UP, back));
  const slope = FILL * Math.tan(radians(fovDegrees) / 2);
  const across = fitAlong(right, slope * aspect, back, corners);
  const upward = fitAlong(cross(back, right), slope, back, corners);
  const target = add(center, add(across.shift, upward.shift));
  const position = add(target, scale(back, Math.max(across.distance, upward.distance)));
  return { position, target, up: [...UP], fovDegrees };
}

/**
 * A point to orbit for a camera that has only a position and a unit direction: halfway along its way through the
 * bounds or, if it looks past them, level with their centre.
 */
export function orbitTarget(position: Vec3, forward: Vec3, bounds: Bounds): Vec3 {
  const box = withExtent(bounds);
  let enter = 0;
  let leave = Infinity;
  for (const axis of AXES) {
    const toMin = (box.min[axis] - position[axis]) / forward[axis];
    const toMax = (box.max[axis] - position[axis]) / forward[axis];
    enter = Math.max(enter, Math.min(toMin, toMax));
    leave = Math.min(leave, Math.max(toMin, toMax));
  }
  const distance = enter <= leave ? (enter + leave) / 2 : dot(subtract(boundsCenter(box), position), forward);
  return add(position, scale(forward, Math.max(distance, 0.05 * boundsDiagonal(box))));
}

/** The view that a scene opens with: its own first camera, else the whole model. */
export function initialCamera(scene: Scene, aspect: number): Camera {
  return scene.cameras[0] ?? frameBounds(scene.bounds, aspect);
}
