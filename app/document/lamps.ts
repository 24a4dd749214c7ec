import { boundsCenter, boundsDiagonal, isEmptyBounds } from './bounds';
import type { AreaLight } from './light';
import type { Bounds, Vec3 } from './vector';
import { add, scale } from './vector-math';

export const LAMP_SHAPES = ['rectangle', 'disc'] as const;
export const MAX_LAMPS = 8;

/** A light that the user has added. It faces the scene's centre, and its lengths are in diagonals of the scene. */
export interface Lamp {
  shape: (typeof LAMP_SHAPES)[number];
  /** From +X towards +Z, as the sun's. */
  azimuthDegrees: number;
  elevationDegrees: number;
  distance: number;
  width: number;
  /** A disc has only a width. */
  height: number;
  /** Linear, 0 to 1. */
  color: Vec3;
  /** The radiance of white paper that faces it at the centre. So its size and its distance only shape the light. */
  strength: number;
}

export const LAMP_RANGES = {
  azimuthDegrees: { min: -360, max: 360 },
  elevationDegrees: { min: -90, max: 90 },
  distance: { min: 0.01, max: 100 },
  width: { min: 0.01, max: 100 },
  height: { min: 0.01, max: 100 },
  strength: { min: 0, max: 1e10 },
};

export function lampLight(lamp: Lamp, index: number, bounds: Bounds): AreaLight {
  const { shape, distance, width, color, strength } = lamp;
  const height = shape === 'disc' ? width : lamp.height;
  const [center, unit]: [Vec3, number] = isEmptyBounds(bounds)
    ? [[0, 0, 0], 1]
    : [boundsCenter(bounds), boundsDiagonal(bounds) || 1];
  const [azimuth, elevation] = [lamp.azimuthDegrees, lamp.elevationDegrees].map((angle) => (angle * Math.PI) / 180);
  const towards = (lift: number): Vec3 => [
    Math.cos(azimuth) * Math.cos(lift),
    Math.sin(lift),
    Math.sin(azimuth) * Math.cos(lift),
  ];
  // The share of the paper's view that a disc fills. A rectangle of that area is close to it, unless it is long and near.
  const area = width * height * (shape === 'disc' ? Math.PI / 4 : 1);
  const formFactor = area / (area + Math.PI * distance ** 2);
  return {
    ...{ id: `lamp ${index + 1}`, name: `Lamp ${index + 1}`, type: shape, color, intensity: strength / formFactor },
    position: add(center, scale(towards(elevation), distance * unit)),
    direction: scale(towards(elevation), -1),
    up: towards(elevation + Math.PI / 2),
    ...{ width: width * unit, height: height * unit },
  };
}
