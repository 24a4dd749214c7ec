// Between scene space and the picture. A place in the picture is a share of its width and height, from the top left.
import type { Camera } from './camera';
import { toDegrees, toRadians } from './rotation';
import type { Vec3 } from './vector';
import { add, cross, dot, normalize, scale, subtract } from './vector-math';

export interface Place {
  x: number;
  y: number;
}

export interface Region extends Place {
  width: number;
  height: number;
}

export const WHOLE_PICTURE: Region = { x: 0, y: 0, width: 1, height: 1 };

export function axesOf({ position, target, up }: Camera): { forward: Vec3; right: Vec3; up: Vec3 } {
  const forward = normalize(subtract(target, position));
  const right = normalize(cross(forward, up));
  return { forward, right, up: cross(right, forward) };
}

/** How many metres the picture spans from top to bottom, at a depth along the axis. */
export function heightAt({ orthographicHeight, fovDegrees }: Camera, depth: number): number {
  return orthographicHeight ?? 2 * depth * Math.tan(toRadians(fovDegrees) / 2);
}

export const depthOf = (camera: Camera, point: Vec3): number =>
  dot(subtract(point, camera.position), axesOf(camera).forward);

/** The point must lie in front. `aspect` is width over height. */
export function placeOf(camera: Camera, aspect: number, point: Vec3): Place {
  const { right, up } = axesOf(camera);
  const offset = scale(subtract(point, camera.position), 1 / heightAt(camera, depthOf(camera, point)));
  return { x: 0.5 + dot(offset, right) / aspect, y: 0.5 - dot(offset, up) };
}

export function pointAt(camera: Camera, aspect: number, { x, y }: Place, depth: number): Vec3 {
  const { forward, right, up } = axesOf(camera);
  const across = add(scale(right, (x - 0.5) * aspect), scale(up, 0.5 - y));
  return add(add(camera.position, scale(forward, depth)), scale(across, heightAt(camera, depth)));
}

export function rayThrough(camera: Camera, aspect: number, place: Place): { origin: Vec3; direction: Vec3 } {
  const atOrigin = { ...camera, position: [0, 0, 0] as Vec3, target: axesOf(camera).forward };
  const [near, far] = [0, 1].map((depth) => pointAt(atOrigin, aspect, place, depth));
  return { origin: add(camera.position, near), direction: normalize(subtract(far, near)) };
}

/** The same view, spanning `factor` times the height. */
export function widened(camera: Camera, factor: number): Camera {
  if (factor === 1) return camera;
  if (camera.orthographicHeight) return { ...camera, orthographicHeight: camera.orthographicHeight * factor };
  return { ...camera, fovDegrees: 2 * toDegrees(Math.atan((factor * heightAt(camera, 1)) / 2)) };
}

/** The camera whose whole picture is this region of `camera`'s. */
export function cropped(camera: Camera, aspect: number, { x, y, width, height }: Region): Camera {
  const shift: Camera['shift'] = [((x + width / 2 - 0.5) * aspect) / height, (y + height / 2 - 0.5) / height];
  return { ...widened(camera, height), shift };
}

/** Where a picture of one shape lies in a viewport of another. */
export function guideRegion(pictureAspect: number, viewportAspect: number): Region {
  const [width, height] = [Math.min(pictureAspect / viewportAspect, 1), Math.min(viewportAspect / pictureAspect, 1)];
  return { x: (1 - width) / 2, y: (1 - height) / 2, width, height };
}
