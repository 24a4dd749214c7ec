import { emptyBounds, isEmptyBounds, joinBounds } from '../../document/bounds';
import type { Bounds } from '../../document/vector';

type Range = [least: number, most: number];

/** What some points hold, whatever the plan by which they were packed. */
export interface Survey {
  points: number;
  /** Those left out, for a coordinate that is not a number or out of range. */
  unplaced: number;
  /** In the file's coordinates. */
  bounds: Bounds;
  largestColor: number;
  hasNormals: boolean;
  intensities: Range;
  classes: Range;
}

export const emptySurvey = (): Survey => ({
  points: 0,
  unplaced: 0,
  bounds: emptyBounds(),
  largestColor: 0,
  hasNormals: false,
  intensities: [Infinity, -Infinity],
  classes: [Infinity, -Infinity],
});

const joinedRange = (a: Range, b: Range): Range => [Math.min(a[0], b[0]), Math.max(a[1], b[1])];

export function joinSurvey(total: Survey, part: Survey): void {
  total.points += part.points;
  total.unplaced += part.unplaced;
  if (!isEmptyBounds(part.bounds)) joinBounds(total.bounds, part.bounds);
  total.largestColor = Math.max(total.largestColor, part.largestColor);
  total.hasNormals ||= part.hasNormals;
  total.intensities = joinedRange(total.intensities, part.intensities);
  total.classes = joinedRange(total.classes, part.classes);
}
