import { boundsCenter, boundsDiagonal, isEmptyBounds } from './bounds';
import { areaOf, type DirectionalLight, type Light } from './light';
import { toRadians } from './rotation';
import type { Bounds, Vec3 } from './vector';
import { add, scale } from './vector-math';

export const LAMP_SHAPES = ['rectangle', 'disc', 'point', 'spot'] as const;
export const MAX_LAMPS = 8;

/** A light that the user has added. Its lengths are in diagonals of the scene. */
export interface Lamp {
  shape: (typeof LAMP_SHAPES)[number];
  /** From +X towards +Z, as the sun's. */
  azimuthDegrees: number;
  elevationDegrees: number;
  distance: number;
  width: number;
  /** Only a rectangle has one. */
  height: number;
  /** Linear, 0 to 1. */
  color: Vec3;
  /** The radiance of white paper that faces it where it aims. So its size and its distance only shape the light. */
  strength: number;
  /** From the scene's centre to what it faces and circles. */
  aim?: Vec3;
  /** Of a spot, from side to side. */
  coneDegrees?: number;
  off?: boolean;
}

export const LAMP_RANGES = {
  azimuthDegrees: { min: -360, max: 360 },
  elevationDegrees: { min: -90, max: 90 },
  distance: { min: 0.01, max: 100 },
  width: { min: 0.01, max: 100 },
  height: { min: 0.01, max: 100 },
  strength: { min: 0, max: 1e10 },
  coneDegrees: { min: 1, max: 180 },
};

export const DEFAULT_CONE_DEGREES = 40;
/** The share of a spot's cone that has its full light. */
const SPOT_CORE = 0.7;

/** What lamps are measured from and in. */
export function lampFrame(bounds: Bounds): { center: Vec3; unit: number } {
  if (isEmptyBounds(bounds)) return { center: [0, 0, 0], unit: 1 };
  return { center: boundsCenter(bounds), unit: boundsDiagonal(bounds) || 1 };
}

export function lampLight(lamp: Lamp, index: number, bounds: Bounds): Exclude<Light, DirectionalLight> {
  const { shape, distance, width, color, strength, aim = [0, 0, 0], coneDegrees = DEFAULT_CONE_DEGREES } = lamp;
  const { center, unit } = lampFrame(bounds);
  const [azimuth, elevation] = [lamp.azimuthDegrees, lamp.elevationDegrees].map(toRadians);
  const towards = (lift: number): Vec3 => [
    Math.cos(azimuth) * Math.cos(lift),
    Math.sin(lift),
    Math.sin(azimuth) * Math.cos(lift),
  ];
  const position = add(add(center, scale(aim, unit)), scale(towards(elevation), distance * unit));
  const direction = scale(towards(elevation), -1);
  const common = { id: `lamp ${index + 1}`, name: `Lamp ${index + 1}`, color, position };
  if (shape === 'point' || shape === 'spot') {
    const bulb = { ...common, intensity: Math.PI * strength * (distance * unit) ** 2, radius: (width * unit) / 2 };
    if (shape === 'point') return { ...bulb, type: shape };
    const outerAngle = toRadians(coneDegrees) / 2;
    return { ...bulb, type: shape, direction, innerAngle: SPOT_CORE * outerAngle, outerAngle };
  }
  const height = shape === 'disc' ? width : lamp.height;
  // The share of the paper's view that a disc fills. A rectangle of that area is close to it, unless it is long and near.
  const area = areaOf({ type: shape, width, height });
  const formFactor = area / (area + Math.PI * distance ** 2);
  return {
    ...{ ...common, type: shape, intensity: strength / formFactor, direction, up: towards(elevation + Math.PI / 2) },
    ...{ width: width * unit, height: height * unit },
  };
}
