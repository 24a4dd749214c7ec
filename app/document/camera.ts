import type { Vec3 } from './vector';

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
}
