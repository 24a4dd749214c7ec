// The units that a GeoTIFF key directory states (OGC GeoTIFF 1.1).
import { UNITS, US_FOOT } from '../../document/units';

/** In metres. Undefined where the file does not say. */
export interface StatedUnits {
  isGeographic: boolean;
  across?: number;
  up?: number;
}

enum Key {
  ModelType = 1024,
  GeographicSystem = 2048,
  ProjectedSystem = 3072,
  LinearUnit = 3076,
  LinearUnitSize = 3077,
  VerticalSystem = 4096,
  VerticalUnit = 4099,
}
const GEOGRAPHIC_MODEL = 2;
const IN_DOUBLES = 34_736;

/** By their EPSG codes. */
const LINEAR_UNITS: Partial<Record<number, number>> = {
  1025: UNITS.mm,
  1033: UNITS.cm,
  9001: UNITS.m,
  9002: UNITS.ft,
  9003: US_FOOT,
  9005: 0.3047972654,
  9036: UNITS.km,
};
/** NAVD88 in metres, in US feet and in feet, and NGVD29. */
const VERTICAL_SYSTEMS: Partial<Record<number, number>> = {
  5703: UNITS.m,
  6360: US_FOOT,
  8228: UNITS.ft,
  5702: US_FOOT,
};

export function geoKeyUnits(directory: Buffer, doubles: Buffer): StatedUnits {
  const keys = new Map<Key, number>();
  for (let at = 8; at + 8 <= directory.length; at += 8) {
    const [key, place, , value] = [0, 2, 4, 6].map((field) => directory.readUInt16LE(at + field));
    if (place === 0) keys.set(key, value);
    else if (place === IN_DOUBLES && 8 * value + 8 <= doubles.length) keys.set(key, doubles.readDoubleLE(8 * value));
  }
  const code = (key: Key): number => keys.get(key) ?? 0;
  const isGeographic = code(Key.ModelType) === GEOGRAPHIC_MODEL || keys.has(Key.GeographicSystem);
  return {
    isGeographic: isGeographic && code(Key.ProjectedSystem) === 0 && code(Key.ModelType) !== 1,
    across: LINEAR_UNITS[code(Key.LinearUnit)] ?? keys.get(Key.LinearUnitSize),
    up: LINEAR_UNITS[code(Key.VerticalUnit)] ?? VERTICAL_SYSTEMS[code(Key.VerticalSystem)],
  };
}
