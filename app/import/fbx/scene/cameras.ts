import { multiply, transformPoint } from '../../../document/affine';
import { DEFAULT_FOV_DEGREES } from '../../../document/framing';
import type { Affine, Vec3 } from '../../../document/vector';
import { cross, length, normalize, subtract } from '../../../document/vector-math';
import type { PlacedCamera } from '../../scene-builder';
import type { Properties } from './properties';

/** An FBX camera looks along its +X. */
const TOWARDS_X: Affine = [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0];
const MILLIMETRES_PER_INCH = 25.4;
/** The side of the view at an OrthoZoom of 1. Blender writes the side itself. */
const ORTHOGRAPHIC_SIDE = 30;

const APERTURE = { bothAngles: 0, horizontalAngle: 1, verticalAngle: 2 };
const GATE_FIT = { vertical: 1, horizontal: 2, fill: 3, overscan: 4 };
const ASPECT = { fixedWidth: 3, fixedHeight: 4 };

const halfTangent = (degrees = NaN): number => Math.tan((degrees * Math.PI) / 360);

/** Width over height. With one side fixed, the other is given as a ratio to it. */
function pictureAspect(properties: Properties): number {
  const width = properties.number('AspectWidth') ?? properties.number('AspectW') ?? NaN;
  const height = properties.number('AspectHeight') ?? properties.number('AspectH') ?? NaN;
  const mode = properties.number('AspectRatioMode');
  return mode === ASPECT.fixedWidth ? 1 / height : mode === ASPECT.fixedHeight ? width : width / height;
}

/** Null if the lens makes no picture. */
export function readLens(
  properties: Properties,
  isFromBlender: boolean,
): Omit<PlacedCamera, 'name' | 'transform'> | null {
  const [filmWidth, filmHeight] = [properties.number('FilmWidth') ?? 0.816, properties.number('FilmHeight') ?? 0.612];
  const filmAspect = filmWidth / filmHeight;
  const aspect = pictureAspect(properties) || filmAspect;
  const fit = properties.number('GateFit');
  const fitsWidth = fit === GATE_FIT.horizontal || fit === (aspect > filmAspect ? GATE_FIT.fill : GATE_FIT.overscan);

  if (properties.flag('CameraProjectionType', false)) {
    const side = (properties.number('OrthoZoom') ?? 1) * (isFromBlender ? 1 : ORTHOGRAPHIC_SIDE);
    const orthographicHeight = fitsWidth ? side / aspect : side;
    return orthographicHeight > 0 && orthographicHeight < Infinity
      ? { fovDegrees: DEFAULT_FOV_DEGREES, orthographicHeight }
      : null;
  }
  const gateHeight = (fitsWidth ? filmWidth / aspect : filmHeight) * MILLIMETRES_PER_INCH;
  const tangents = {
    [APERTURE.bothAngles]: halfTangent(properties.number('FieldOfViewY')),
    [APERTURE.horizontalAngle]: halfTangent(properties.number('FieldOfView')) / aspect,
    [APERTURE.verticalAngle]: halfTangent(properties.number('FieldOfView')),
  };
  const tangent =
    tangents[properties.number('ApertureMode') ?? APERTURE.verticalAngle] ||
    gateHeight / 2 / (properties.number('FocalLength') ?? NaN);
  return tangent > 0 && tangent < Infinity ? { fovDegrees: (Math.atan(tangent) * 360) / Math.PI } : null;
}

/** A camera with a target faces it and stays level, whatever its own rotation. */
export function cameraTransform(world: Affine, target: Affine | undefined, worldUp: Vec3): Affine {
  const position = transformPoint(world, [0, 0, 0]);
  const back = normalize(subtract(position, target ? transformPoint(target, [0, 0, 0]) : position));
  const right = normalize(cross(worldUp, back));
  if (length(right) === 0) return multiply(world, TOWARDS_X);
  const up = cross(back, right);
  return [0, 1, 2].flatMap((row) => [right[row], up[row], back[row], position[row]]);
}
