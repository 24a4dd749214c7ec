// What strands are as a whole, and the width that suits them where their file gives none.
import { boundsDiagonal, emptyBounds } from '../../document/bounds';
import type { Bounds } from '../../document/vector';
import { isSound } from '../mesh/mesh-part';
import type { StrandPart } from './strand-part';

export interface Survey {
  /** Of the vertices that are sound. */
  bounds: Bounds;
  strands: number;
  length: number;
  /** There are many, and they do not meet at their ends as the edges of a wireframe do. */
  isHair: boolean;
}

const FEWEST_HAIRS = 100;
const STRANDS_SAMPLED = 2000;
/** Of all ends. Hairs that grow from one root share half of theirs. */
const MOST_SHARED_ENDS = 0.6;

/** A line that is this share of a model's diagonal wide takes about two pixels, and half of it one. */
const LINE_WIDTH = 1 / 500;
/** Length times width, over the square of the diagonal. A head of hair has about 10, and hides its scalp with 4. */
const COVERAGE = 4;
const LEAST_LENGTH_IN_WIDTHS = 30;

function shareOfEndsThatMeet(parts: StrandPart[]): number {
  const uses = new Map<string, number>();
  let sampled = 0;
  for (const { positions, sizes } of parts) {
    for (let strand = 0, first = 0; strand < sizes.length && sampled < STRANDS_SAMPLED; first += sizes[strand++]) {
      if (sizes[strand] < 2) continue;
      for (const vertex of [first, first + sizes[strand] - 1]) {
        const key = positions.subarray(3 * vertex, 3 * vertex + 3).join();
        uses.set(key, (uses.get(key) ?? 0) + 1);
      }
      sampled++;
    }
  }
  return [...uses.values()].reduce((sum, count) => sum + (count > 1 ? count : 0), 0) / (2 * sampled);
}

export function surveyOf(parts: StrandPart[]): Survey {
  const bounds = emptyBounds();
  const { min, max } = bounds;
  let [strands, length] = [0, 0];
  for (const { positions, sizes } of parts) {
    for (let strand = 0, first = 0; strand < sizes.length; first += sizes[strand++]) {
      if (sizes[strand] < 2) continue;
      strands++;
      let followsOne = false;
      for (let vertex = first; vertex < first + sizes[strand]; vertex++) {
        if (!isSound(positions, vertex)) {
          followsOne = false;
          continue;
        }
        let squared = 0;
        for (let axis = 0, at = 3 * vertex; axis < 3; axis++, at++) {
          const value = positions[at];
          if (value < min[axis]) min[axis] = value;
          if (value > max[axis]) max[axis] = value;
          if (followsOne) squared += (value - positions[at - 3]) ** 2;
        }
        length += Math.sqrt(squared);
        followsOne = true;
      }
    }
  }
  const isHair = strands >= FEWEST_HAIRS && shareOfEndsThatMeet(parts) <= MOST_SHARED_ENDS;
  return { bounds, strands, length, isHair };
}

/**
 * Thin enough that the strands do not fuse into a lump. Lines beside a model of `modelDiagonal` are mostly its
 * outlines, and are thinner still. Two digits keep the width steady while the strands move.
 */
export function suitedWidth({ bounds, strands, length, isHair }: Survey, modelDiagonal?: number): number {
  const diagonal = boundsDiagonal(bounds);
  const asLine = modelDiagonal && !isHair ? Math.min(diagonal, modelDiagonal) / 2 : diagonal;
  const widths = [LINE_WIDTH * asLine, (COVERAGE * diagonal ** 2) / length, length / strands / LEAST_LENGTH_IN_WIDTHS];
  return Number(Math.min(...widths).toPrecision(2));
}
