// The default light: soft boxes over a smooth, dark backdrop.
import { MathUtils, Vector3 } from 'three';
import type { Vec3 } from '../../app/document/vector';
import { encodeRadiance } from './radiance';

const { degToRad, lerp, smoothstep } = MathUtils;
const WIDTH = 1024;
const HEIGHT = 512;
const UP = new Vector3(0, 1, 0);

/** Angles are in degrees. Azimuth runs from +X towards +Z, so the default view looks from 59, and its left is more. */
interface SoftBox {
  azimuth: number;
  elevation: number;
  width: number;
  height: number;
  radiance: Vec3;
}

// They hang high enough to stay out of a view that looks level or down. Together with the backdrop they give a white
// diffuse surface a radiance of about 1 where it faces the key, and about 0.3 on its darkest upright side.
const SOFT_BOXES: Record<string, SoftBox> = {
  key: { azimuth: 114, elevation: 38, width: 28, height: 26, radiance: [16.6, 15.9, 14.7] },
  fill: { azimuth: 2, elevation: 34, width: 44, height: 34, radiance: [1.9, 2.0, 2.25] },
  rim: { azimuth: 286, elevation: 36, width: 16, height: 38, radiance: [6.2, 6.5, 7.0] },
  kicker: { azimuth: 188, elevation: 36, width: 14, height: 34, radiance: [3.0, 2.95, 2.8] },
};

function directionOf(azimuthDegrees: number, elevationDegrees: number): Vector3 {
  return new Vector3().setFromSphericalCoords(1, degToRad(90 - elevationDegrees), degToRad(90 - azimuthDegrees));
}

/** How much of the box's radiance is seen in a direction: a rounded rectangle that dims towards its feathered edge. */
function softBoxShape(box: SoftBox): (direction: Vector3) => number {
  const centre = directionOf(box.azimuth, box.elevation);
  const across = new Vector3().crossVectors(centre, UP).normalize();
  const along = new Vector3().crossVectors(across, centre).divideScalar(Math.tan(degToRad(box.height / 2)));
  across.divideScalar(Math.tan(degToRad(box.width / 2)));
  return (direction) => {
    const depth = direction.dot(centre);
    if (depth <= 0) return 0;
    const [x, y] = [direction.dot(across) / depth, direction.dot(along) / depth];
    const edge = (x ** 8 + y ** 8) ** (1 / 8);
    return (1 - smoothstep(edge, 0.88, 1.08)) * Math.exp(-0.3 * (x * x + y * y));
  };
}

const BEHIND_THE_MODEL = directionOf(239, -14);
const BEHIND_THE_VIEWER = directionOf(65, 15);

/** Dark where it is seen, and lighter overhead, underfoot and behind the viewer, so that metals have shape. */
function backdrop(direction: Vector3): Vector3 {
  const halo = 0.034 * Math.exp(12 * (direction.dot(BEHIND_THE_MODEL) - 1));
  const ceiling = 0.2 * smoothstep(direction.y, 0.1, 1);
  const floor = 0.12 * smoothstep(-direction.y, 0.5, 1);
  const reflector = 0.2 * smoothstep(direction.dot(BEHIND_THE_VIEWER), 0, 1);
  const level = 0.046 + halo + ceiling + floor + reflector;
  const coolness = lerp(0.045, 0, smoothstep(level, 0.08, 0.2));
  return new Vector3(1 - coolness, 1, 1 + 1.6 * coolness).multiplyScalar(level);
}

export function makeStudio(): Buffer {
  const lights = Object.values(SOFT_BOXES).map((box) => ({
    shape: softBoxShape(box),
    radiance: new Vector3(...box.radiance),
  }));
  const pixel = (column: number, row: number): Vec3 => {
    const direction = directionOf(((column + 0.5) / WIDTH - 0.5) * 360, (0.5 - (row + 0.5) / HEIGHT) * 180);
    const total = backdrop(direction);
    for (const { shape, radiance } of lights) total.addScaledVector(radiance, shape(direction));
    return total.toArray();
  };
  return encodeRadiance(
    Array.from({ length: HEIGHT }, (_, row) => Array.from({ length: WIDTH }, (_, column) => pixel(column, row))),
  );
}
