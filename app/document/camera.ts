import type { Vec3 } from './vector';
import { add } from './vector-math';

/** A view in scene space. `target` is the point that the camera orbits. */
export interface Camera {
  position: Vec3;
  target: Vec3;
  up: Vec3;
  /** Vertical. */
  fovDegrees: number;
  /** When set, the view is orthographic and this many metres high. */
  orthographicHeight?: number;
  /** Of the lens, in metres: the focal length over twice the f-number. Without it, all is sharp. */
  apertureRadius?: number;
  /** Metres along the view's axis. The default is the target's. */
  focusDistance?: number;
  /** Of the image's centre from the axis: right and down, in heights of the image. */
  shift?: [number, number];
}

export function movedCamera(camera: Camera, offset: Vec3): Camera {
  return { ...camera, position: add(camera.position, offset), target: add(camera.target, offset) };
}
