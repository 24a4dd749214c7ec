// All of these are in proportion to the distance from the pivot, so scenes of every size feel the same.
import { multiply, transformDirection } from '../../app/document/affine';
import { movedCamera, type Camera } from '../../app/document/camera';
import { axesOf, depthOf, heightAt } from '../../app/document/projection';
import { rotationAbout, toDegrees } from '../../app/document/rotation';
import type { Vec3 } from '../../app/document/vector';
import { add, cross, length, normalize, scale, subtract } from '../../app/document/vector-math';

/** How near and how far zooming goes, in scene sizes. Nearer than this, the tracer's floats run out. */
const ZOOM_RANGE = { min: 1e-4, max: 1e3 };
const WORLD_UP: Vec3 = [0, 1, 0];

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);

/** As on a turntable: it levels the horizon, and stops at the poles. Positive angles look further right and down. */
export function orbited(camera: Camera, pivot: Vec3, rightDegrees: number, downDegrees: number): Camera {
  const { forward, right: own } = axesOf(camera);
  const level = cross(forward, WORLD_UP);
  const right = length(level) > 1e-6 ? normalize(level) : own;
  const up = cross(right, forward);
  const tilt = toDegrees(Math.atan2(-forward[1], up[1]));
  const turn = multiply(
    rotationAbout(WORLD_UP, -rightDegrees),
    rotationAbout(right, tilt - clamp(tilt + downDegrees, -90, 90)),
  );
  const about = (point: Vec3) => add(pivot, transformDirection(turn, subtract(point, pivot)));
  return {
    ...camera,
    position: about(camera.position),
    target: about(camera.target),
    up: transformDirection(turn, up),
  };
}

/** What lies as deep as the pivot moves right and down by these shares of the picture's height. */
export function panned(camera: Camera, pivot: Vec3, rightShare: number, downShare: number): Camera {
  const { right, up } = axesOf(camera);
  const offset = add(scale(right, -rightShare), scale(up, downShare));
  return movedCamera(camera, scale(offset, heightAt(camera, depthOf(camera, pivot))));
}

/** The pivot keeps its place in the picture. A factor under 1 comes nearer. */
export function zoomed(camera: Camera, pivot: Vec3, wanted: number, sceneSize: number): Camera {
  const { position, target, orthographicHeight } = camera;
  const extent = (orthographicHeight ?? length(subtract(position, pivot))) / sceneSize;
  const factor = clamp(wanted, Math.min(1, ZOOM_RANGE.min / extent), Math.max(1, ZOOM_RANGE.max / extent));
  const towards = (point: Vec3) => add(pivot, scale(subtract(point, pivot), factor));
  if (orthographicHeight === undefined) return { ...camera, position: towards(position), target: towards(target) };
  const onAxis = add(position, scale(axesOf(camera).forward, depthOf(camera, pivot)));
  return { ...movedCamera(camera, subtract(towards(onAxis), onAxis)), orthographicHeight: orthographicHeight * factor };
}

/** In metres: to the right, straight up, and where it looks. */
export function walked(camera: Camera, [across, rise, ahead]: Vec3): Camera {
  const { right, forward } = axesOf(camera);
  return movedCamera(camera, add(add(scale(right, across), scale(WORLD_UP, rise)), scale(forward, ahead)));
}
