// Many formats say nothing of their unit or up axis, so these go by the model's bounds and the format's habits.
import { boundsCenter, boundsDiagonal, boundsSize } from '../document/bounds';
import type { UpAxis } from '../document/model';
import { UNITS } from '../document/units';
import type { Bounds } from '../document/vector';
import { length } from '../document/vector-math';

/** Map grids put their origin at least this many metres away. */
const SURVEY_DISTANCE = 10_000;
/** A model whose lowest point is within this share of its height from zero stands on the floor. */
const FLOOR_TOLERANCE = 0.01;
/** Laser scanners and surveyors write these, mostly in metres and with Z up. */
const SCANNER_FORMATS = ['LAS', 'PTS', 'XYZ'];
/** Simulators work in metres, and a cloud is larger than any house. */
const VOLUME_FORMATS = ['OpenVDB', 'NanoVDB'];

function isSurvey(bounds: Bounds): boolean {
  return length(boundsCenter(bounds)) > Math.max(SURVEY_DISTANCE, 4 * boundsDiagonal(bounds));
}

export function guessUpAxis(format: string, bounds: Bounds): UpAxis {
  const [, y, z] = boundsCenter(bounds).map(Math.abs);
  // A height is small beside a northing.
  if (isSurvey(bounds)) return z < y ? 'z' : 'y';
  const size = boundsSize(bounds);
  const [startsAtX, standsOnY, standsOnZ] = size.map(
    (side, axis) => Math.abs(bounds.min[axis]) < FLOOR_TOLERANCE * side,
  );
  // A map's grid starts at zero in both X and Y.
  if (SCANNER_FORMATS.includes(format)) return standsOnY && !standsOnZ && !startsAtX ? 'y' : 'z';
  if (standsOnY !== standsOnZ) return standsOnY ? 'y' : 'z';
  return format === 'STL' ? 'z' : 'y';
}

/** In metres. It takes the model for something between a fingertip and a house; STL is mostly for printing. */
export function guessUnit(format: string, bounds: Bounds): number {
  const longest = Math.max(...boundsSize(bounds));
  if (isSurvey(bounds) || [...SCANNER_FORMATS, ...VOLUME_FORMATS].includes(format)) return UNITS.m;
  if (format === 'STL') return longest > 3 ? UNITS.mm : UNITS.m;
  return longest <= 50 ? UNITS.m : longest <= 5000 ? UNITS.cm : UNITS.mm;
}
