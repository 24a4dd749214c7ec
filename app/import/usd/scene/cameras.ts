import { DEFAULT_FOV_DEGREES } from '../../../document/framing';
import type { PlacedCamera } from '../../scene-builder';
import type { Prim } from '../compose/prim';

/** The schema's fallbacks. Both are in tenths of a scene unit. */
const [APERTURE_HEIGHT, FOCAL_LENGTH] = [15.2908, 50];

/** Null if the camera's numbers give no field of view. */
export function lensOf(camera: Prim): Pick<PlacedCamera, 'fovDegrees' | 'orthographicHeight'> | null {
  const height = camera.number('verticalAperture', APERTURE_HEIGHT);
  if (!(height > 0 && height < Infinity)) return null;
  if (camera.text('projection') === 'orthographic')
    return { fovDegrees: DEFAULT_FOV_DEGREES, orthographicHeight: height / 10 };
  const fovDegrees = (Math.atan2(height / 2, camera.number('focalLength', FOCAL_LENGTH)) * 360) / Math.PI;
  return fovDegrees > 0 && fovDegrees < 180 ? { fovDegrees } : null;
}
