import type { Vec3 } from './vector';

/** Metres. The least keeps the three in proportion, however far they are scaled down. */
export const SUBSURFACE_RADIUS_RANGE = { min: 1e-12, max: 1e12 };
/** Of the longest radius over the object's size. */
export const SUBSURFACE_SCALE_RANGE = { min: 1e-5, max: 100 };

/** The radii in the same proportions, with the longest of them this long. */
export function withLongestRadius(radii: Vec3, metres: number): Vec3 {
  const { min, max } = SUBSURFACE_RADIUS_RANGE;
  const longest = Math.max(...radii);
  return radii.map((radius) =>
    Math.min(Math.max(longest > 0 ? (radius / longest) * metres : metres, min), max),
  ) as Vec3;
}
