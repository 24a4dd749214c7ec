// Placing lamps by what they should do.
import { LAMP_RANGES, lampFrame, type Lamp } from './lamps';
import { toDegrees } from './rotation';
import type { Bounds, Vec3 } from './vector';
import { dot, length, scale, subtract } from './vector-math';

export function reflected(direction: Vec3, normal: Vec3): Vec3 {
  return subtract(direction, scale(normal, 2 * dot(direction, normal)));
}

const clamped = (value: number, { min, max }: { min: number; max: number }) => Math.min(Math.max(value, min), max);

/** `arm` leads from what the lamp faces to the lamp, in diagonals. */
function along(lamp: Lamp, arm: Vec3): Lamp {
  const [x, y, z] = arm;
  return {
    ...lamp,
    azimuthDegrees: toDegrees(Math.atan2(z, x)),
    elevationDegrees: toDegrees(Math.atan2(y, Math.hypot(x, z))),
    distance: clamped(length(arm), LAMP_RANGES.distance),
  };
}

/** The lamp at another point, facing what it faced. */
export function lampMovedTo(lamp: Lamp, position: Vec3, bounds: Bounds): Lamp {
  const { center, unit } = lampFrame(bounds);
  return along(lamp, subtract(scale(subtract(position, center), 1 / unit), lamp.aim ?? [0, 0, 0]));
}

export interface Glint {
  point: Vec3;
  /** The way that the camera's ray goes on from there. */
  mirrored: Vec3;
  /** How far it gets, in metres. Null if it meets nothing. */
  clearance: number | null;
}

/** The lamp whose reflection shows at the point. It stands outside the scene, or nearer than what is in the way, and is sized to look the same. */
export function lampForGlint(lamp: Lamp, { point, mirrored, clearance }: Glint, bounds: Bounds): Lamp {
  const { center, unit } = lampFrame(bounds);
  const distance = clamped(
    Math.min(Math.max(lamp.distance, 1), (0.7 * (clearance ?? Infinity)) / unit),
    LAMP_RANGES.distance,
  );
  const resized = (size: number) => clamped((size * distance) / lamp.distance, LAMP_RANGES.width);
  const aim = scale(subtract(point, center), 1 / unit);
  return along(
    { ...lamp, aim, off: false, width: resized(lamp.width), height: resized(lamp.height) },
    scale(mirrored, distance),
  );
}
