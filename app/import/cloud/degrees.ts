import type { Vec3 } from '../../document/vector';

/** Of the WGS 84 ellipsoid. */
const EQUATOR_RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
const RADIANS = Math.PI / 180;
/** At a pole, a degree of longitude has no length. */
const HIGHEST_LATITUDE = 89.9;

export const DEGREES_AS_METRES = 'its longitudes and latitudes are turned into metres, true to scale at its middle';

export const areDegrees = (longitude: number, latitude: number): boolean =>
  Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;

/** The metres in a degree east and a degree north at this latitude, and in a unit of height. */
export function stretchAt(latitude: number, metresUp: number): Vec3 {
  const angle = Math.min(Math.abs(latitude), HIGHEST_LATITUDE) * RADIANS;
  const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(angle) ** 2;
  const east = (EQUATOR_RADIUS * RADIANS) / Math.sqrt(flattening);
  return [east * Math.cos(angle), (east * (1 - ECCENTRICITY_SQUARED)) / flattening, metresUp];
}
