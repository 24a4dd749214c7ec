import type { Camera } from './camera';
import { add, length, scale, subtract } from './vector-math';

/** Of a full-frame sensor, in metres. With the field of view it gives the focal length. */
const SENSOR_HEIGHT = 0.024;

export interface Lens {
  depthOfField: boolean;
  fStop: number;
  /** In metres. Null follows the point that the camera orbits. */
  focusDistance: number | null;
}

export const targetDistance = ({ position, target }: Camera): number => length(subtract(position, target));

/** The view's height over its distance. */
const spreadOf = ({ fovDegrees }: Pick<Camera, 'fovDegrees'>): number => 2 * Math.tan((fovDegrees * Math.PI) / 360);

export function withLens(camera: Camera, { depthOfField, fStop, focusDistance }: Lens): Camera {
  if (!depthOfField) return camera;
  const apertureRadius = SENSOR_HEIGHT / spreadOf(camera) / (2 * fStop);
  return { ...camera, apertureRadius, ...(focusDistance !== null && { focusDistance }) };
}

/** Perspective for orthographic, or the reverse. What lies as far away as the target keeps its place and its size. */
export function otherProjection(camera: Camera): Camera {
  const { orthographicHeight, ...perspective } = camera;
  const height = targetDistance(camera) * spreadOf(camera);
  if (orthographicHeight === undefined) return { ...camera, orthographicHeight: height };
  const offset = scale(subtract(camera.position, camera.target), orthographicHeight / height);
  return { ...perspective, position: add(camera.target, offset) };
}

export const FOCAL_LENGTH_RANGE = { min: 1, max: 10_000 };

export const focalLengthMm = (camera: Pick<Camera, 'fovDegrees'>): number => (1000 * SENSOR_HEIGHT) / spreadOf(camera);

export function withFocalLength(camera: Camera, millimetres: number): Camera {
  return { ...camera, fovDegrees: (360 / Math.PI) * Math.atan((500 * SENSOR_HEIGHT) / millimetres) };
}
