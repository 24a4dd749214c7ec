import { boundsCenter, boundsCorners, boundsDiagonal, isEmptyBounds } from '../document/bounds';
import type { Camera } from '../document/camera';
import { frameBounds } from '../document/framing';
import type { Bounds } from '../document/vector';
import { add, cross, dot, normalize, scale, subtract } from '../document/vector-math';

/** The share of the picture's width or height that the bounds may fill. */
const FILL = 0.94;

/** Fits all of `bounds` in the picture and keeps the camera's direction and lens, as F does in other 3D tools. */
export function frameFromHere(camera: Camera, bounds: Bounds, aspect: number): Camera {
  if (isEmptyBounds(bounds) || boundsDiagonal(bounds) === 0) return frameBounds(bounds, aspect);
  const target = boundsCenter(bounds);
  const back = normalize(subtract(camera.position, camera.target));
  const right = normalize(cross(camera.up, back));
  const up = cross(back, right);
  const corners = boundsCorners(bounds).map((corner) => {
    const offset = subtract(corner, target);
    const halfHeight = Math.max(Math.abs(dot(offset, right)) / aspect, Math.abs(dot(offset, up))) / FILL;
    return { halfHeight, depth: dot(offset, back) };
  });
  const slope = Math.tan((camera.fovDegrees * Math.PI) / 360);
  // A line seen end on has no size in the picture, so keep some way from it.
  const least = boundsDiagonal(bounds) / 100;
  const distance = Math.max(...corners.map(({ halfHeight, depth }) => depth + Math.max(halfHeight / slope, least)));
  const framed = { ...camera, target, position: add(target, scale(back, distance)) };
  if (camera.orthographicHeight === undefined) return framed;
  return { ...framed, orthographicHeight: 2 * Math.max(least, ...corners.map(({ halfHeight }) => halfHeight)) };
}
