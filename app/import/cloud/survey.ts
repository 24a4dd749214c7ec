import { emptyBounds, isEmptyBounds, joinBounds } from '../../document/bounds';
import type { Bounds } from '../../document/vector';
import { emptyScaleCounts, type ScaleCounts } from './color-scale';

type Range = [least: number, most: number];

/** What some points hold, whatever the plan by which they were packed. */
export interface Survey {
  points: number;
  /** Those left out, for a coordinate that is not a number or out of range. */
  unplaced: number;
  /** Those left out, for a height that marks no data. */
  noData: number;
  /** In the file's coordinates. */
  bounds: Bounds;
  /** As they are written, without those that may mark no data. */
  heights: Range;
  /** The lowest height that may mark no data. */
  lowestMark: number;
  /** As they are written, and with their jump on the far side of the earth. */
  longitudes: Range;
  recountedLongitudes: Range;
  largestColor: number;
  colorScales: ScaleCounts;
  hasNormals: boolean;
  intensities: Range;
  classes: Range;
}

export const emptySurvey = (): Survey => ({
  points: 0,
  unplaced: 0,
  bounds: emptyBounds(),
  noData: 0,
  heights: [Infinity, -Infinity],
  lowestMark: Infinity,
  longitudes: [Infinity, -Infinity],
  recountedLongitudes: [Infinity, -Infinity],
  largestColor: 0,
  colorScales: emptyScaleCounts(),
  hasNormals: false,
  intensities: [Infinity, -Infinity],
  classes: [Infinity, -Infinity],
});

const joinedRange = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

export function joinSurvey(total: Survey, part: Survey): void {
  total.points += part.points;
  total.unplaced += part.unplaced;
  if (!isEmptyBounds(part.bounds)) joinBounds(total.bounds, part.bounds);
  total.noData += part.noData;
  total.heights = joinedRange(total.heights, part.heights);
  total.lowestMark = Math.min(total.lowestMark, part.lowestMark);
  total.longitudes = joinedRange(total.longitudes, part.longitudes);
  total.recountedLongitudes = joinedRange(total.recountedLongitudes, part.recountedLongitudes);
  total.colorScales = total.colorScales.map((count, scale) => count + part.colorScales[scale]);
  total.largestColor = Math.max(total.largestColor, part.largestColor);
  total.hasNormals ||= part.hasNormals;
  total.intensities = joinedRange(total.intensities, part.intensities);
  total.classes = joinedRange(total.classes, part.classes);
}
