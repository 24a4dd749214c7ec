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
}
