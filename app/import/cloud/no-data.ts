// A grid of heights marks its holes with a number that no ground has. Those near -3.4e38 are out of range anyway.
import { ROW_SIZE, Slot } from './cloud-source';
import type { Survey } from './survey';

const MARKS = [-9999, -32_767, -32_768, -99_999, -999_999];
const HIGHEST_MARK = Math.max(...MARKS);
/** LAS scales its whole numbers, which rounds them. */
const ROUNDING = 1e-6;
/** A mark lies below all other heights by this share of their range, and by this many units. */
const GAP = { share: 0.25, least: 100 };

export const isNoDataMark = (z: number): boolean =>
  z < HIGHEST_MARK + ROUNDING && MARKS.some((mark) => Math.abs(z - mark) < ROUNDING);

export function surveyHeights(rows: Float64Array, end: number, survey: Survey): void {
  let [least, most] = survey.heights;
  for (let at: number = Slot.Z; at < end; at += ROW_SIZE) {
    const z = rows[at];
    if (isNoDataMark(z)) {
      survey.lowestMark = Math.min(survey.lowestMark, z);
      continue;
    }
    if (z < least) least = z;
    if (z > most) most = z;
  }
  survey.heights = [least, most];
}

/** The height below which there are only marks, if there are any. */
export function noDataLevel({ heights: [least, most], lowestMark }: Survey): number | undefined {
  const level = least - Math.max(GAP.share * (most - least), GAP.least);
  return least <= most && lowestMark < level ? level : undefined;
}
