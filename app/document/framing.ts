import { AXES, boundsCenter, boundsCorners, boundsDiagonal, boundsSize, isEmptyBounds } from './bounds';
import type { Camera } from './camera';
import { toRadians } from './rotation';
import type { Scene } from './scene';
import type { Bounds, Vec3 } from './vector';
import { add, cross, dot, length, normalize, scale, subtract } from './vector-math';

/** About a 40 mm lens on full frame: depth shows, and near parts do not bulge. */
export const DEFAULT_FOV_DEGREES = 35;

/** The share of the picture's width or height that the bounds may fill. */
const FILL = 0.94;
/** A model thinner than this share of its longest side is seen more from its broad face. */
const FLAT_RATIO = 0.1;

/** Gives a scene with no extent a metre of it, so that there is something to look at. */
function withExtent(bounds: Bounds): Bounds {
  if (!isEmptyBounds(bounds) && boundsDiagonal(bounds) > 0) return bounds;
  const center: Vec3 = isEmptyBounds(bounds) ? [0, 0, 0] : bounds.min;
  return { min: subtract(center, [0.5, 0.5, 0.5]), max: add(center, [0.5, 0.5, 0.5]) };
}

/** From the model towards the camera: in front (+Z, as in glTF), to the right and above. */
function viewingSide([x, y, z]: Vec3): Vec3 {
  const flat = FLAT_RATIO * Math.max(x, y, z);
  const azimuth = toRadians(z < flat ? 20 : x < flat ? 65 : 35);
  const elevation = toRadians(y < flat ? 40 : Math.min(x, z) < flat ? 10 : 20);
  return [Math.sin(azimuth) * Math.cos(elevation), Math.sin(elevation), Math.cos(azimuth) * Math.cos(elevation)];
}

/**
 * The nearest view that holds all of `bounds`, with the camera's direction and lens. `aspect` is width over height.
 * It aims at the centre and does not balance the box's corners, which few models reach; so an orbit stays centred too.
 */
export function frameFromHere(camera: Camera, bounds: Bounds, aspect: number): Camera {
  const box = withExtent(bounds);
  const target = boundsCenter(box);
  const back = normalize(subtract(camera.position, camera.target));
  const right = normalize(cross(camera.up, back));
  const up = cross(back, right);
  const corners = boundsCorners(box).map((corner) => {
    const offset = subtract(corner, target);
    const halfHeight = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up))) / FILL;
    return { halfHeight, depth: dot(offset, back) };
  });
  const slope = Math.tan(toRadians(camera.fovDegrees) / 2);
  // A line seen end on has no size in the picture, so keep some way from it.
  const least = boundsDiagonal(box) / 100;
  const distance = Math.max(...corners.map(({ halfHeight, depth }) => depth + Math.max(halfHeight / slope, least)));
  const position = add(target, scale(back, distance));
  // A move by a rounding error would throw the samples away.
  const isInPlace = length(subtract(position, camera.position)) < 1e-9 * distance;
  const framed = { ...camera, target, position: isInPlace ? camera.position : position };
  if (camera.orthographicHeight === undefined) return framed;
  return { ...framed, orthographicHeight: 2 * Math.max(least, ...corners.map(({ halfHeight }) => halfHeight)) };
}

/** Frames `bounds` in a three-quarter view. */
export function frameBounds(bounds: Bounds, aspect: number, fovDegrees = DEFAULT_FOV_DEGREES): Camera {
  const position = viewingSide(boundsSize(withExtent(bounds)));
  return frameFromHere({ position, target: [0, 0, 0], up: [0, 1, 0], fovDegrees }, bounds, aspect);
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

/** From the target towards the camera, and which way is up in the picture. */
export const AXIS_VIEWS = {
  front: { side: [0, 0, 1], up: [0, 1, 0] },
  back: { side: [0, 0, -1], up: [0, 1, 0] },
  right: { side: [1, 0, 0], up: [0, 1, 0] },
  left: { side: [-1, 0, 0], up: [0, 1, 0] },
  top: { side: [0, 1, 0], up: [0, 0, -1] },
  bottom: { side: [0, -1, 0], up: [0, 0, 1] },
} satisfies Record<string, { side: Vec3; up: Vec3 }>;

export function axisView(camera: Camera, name: keyof typeof AXIS_VIEWS): Camera {
  const { side, up } = AXIS_VIEWS[name];
  return { ...camera, up, position: add(camera.target, scale(side, length(subtract(camera.position, camera.target)))) };
}
