import { LIMITS, checkLimit } from '../limits';
import type { Positions } from '../mesh/mesh-part';

/** Strands as a reader found them, each with vertices of its own from root to tip. Nothing changes the arrays. */
export interface StrandPart {
  /** Three for each vertex. NaN stands for one that is missing. */
  positions: Positions;
  /** The vertices of each strand. They add up to those of `positions`, or fewer. */
  sizes: Uint32Array;
  /** Diameters: one for each vertex, or one for all. Without them, the store chooses. */
  widths?: Float32Array;
  /** Two for each vertex, with v running down the image. */
  uv0?: Float32Array;
  /** Linear RGB or RGBA, for each vertex. */
  colors?: Float32Array;
}

export const checkStrandVertices = (count: number): void =>
  checkLimit(count, LIMITS.strandVertices, 'vertices in one set of curves');
