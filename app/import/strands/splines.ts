// What a kind of spline gives to be cut into strands.

/** One polynomial or rational piece of a curve. It is valid only during the visit. */
export interface Span {
  curve: number;
  /** The control points that shape it are the first `order` of these. */
  controls: Uint32Array;
  order: number;
  /** The items of a varying channel at its two ends. */
  from: number;
  to: number;
  /** Gives each control point its weight at `t`, which runs from 0 to 1. */
  weigh(t: number, weights: Float64Array): void;
}

export interface Splines {
  /** The items that a varying channel needs. */
  varyingCount: number;
  /** Curves that have no span, and control points that are part of none. */
  faults: { curves: number; points: number };
  /** From root to tip, one curve after another. */
  forEachSpan(visit: (span: Span) => void): void;
}

/** Values along curves: one for all, one for each curve, linear along each span, or weighted as the positions are. */
export interface SplineChannel {
  values: Float32Array;
  size: number;
  interpolation: 'constant' | 'uniform' | 'varying' | 'vertex';
}
