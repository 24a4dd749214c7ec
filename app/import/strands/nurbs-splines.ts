import { LIMITS } from '../limits';
import type { Span, Splines } from './splines';

export interface NurbsCurves {
  /** For each curve: its control points, and its degree plus one. */
  sizes: Uint32Array;
  orders: ArrayLike<number>;
  /** As many for each curve as the sum of those two. */
  knots: ArrayLike<number>;
  /** For each curve, the least and the greatest parameter that is drawn. */
  ranges?: ArrayLike<number>;
  /** For each control point. */
  pointWeights?: ArrayLike<number>;
}

/** The B-splines that are not zero at `u`, which lies after `knots[at]` (Piegl and Tiller 1997, algorithm A2.2). */
function basisAt(u: number, knots: ArrayLike<number>, at: number, order: number, weights: Float64Array): void {
  weights[0] = 1;
  for (let degree = 1; degree < order; degree++) {
    let carried = 0;
    for (let k = 0; k < degree; k++) {
      const after = knots[at + k + 1] - u;
      const before = u - knots[at + k + 1 - degree];
      const share = weights[k] / (after + before);
      weights[k] = carried + after * share;
      carried = before * share;
    }
    weights[degree] = carried;
  }
}

function isValid(size: number, order: number, knots: ArrayLike<number>, firstKnot: number): boolean {
  if (!(Number.isInteger(order) && order >= 2 && order <= Math.min(size, LIMITS.splineOrder))) return false;
  for (let at = firstKnot + 1; at < firstKnot + size + order; at++) if (!(knots[at] >= knots[at - 1])) return false;
  return true;
}

export function nurbsSplines({ sizes, orders, knots, ranges, pointWeights }: NurbsCurves): Splines {
  const varyingOf = (curve: number): number => Math.max(sizes[curve] - orders[curve] + 2, 0);
  const forEachSpan = (visit: (span: Span) => void): void => {
    let [knot, start, end] = [0, 0, 0];
    const weigh = (t: number, weights: Float64Array): void => {
      basisAt(start + t * (end - start), knots, knot, span.order, weights);
      if (!pointWeights) return;
      let total = 0;
      for (let k = 0; k < span.order; k++) total += weights[k] *= pointWeights[span.controls[k]];
      for (let k = 0; k < span.order; k++) weights[k] /= total;
    };
    const span: Span = { curve: 0, controls: new Uint32Array(LIMITS.splineOrder), order: 0, from: 0, to: 0, weigh };
    for (let curve = 0, first = 0, firstKnot = 0, item = 0; curve < sizes.length; curve++) {
      const [size, order] = [sizes[curve], orders[curve]];
      const spans = isValid(size, order, knots, firstKnot) ? size - order + 1 : 0;
      span.curve = curve;
      span.order = order;
      for (let index = 0; index < spans; index++) {
        knot = firstKnot + index + order - 1;
        start = Math.max(knots[knot], ranges?.[2 * curve] ?? -Infinity);
        end = Math.min(knots[knot + 1], ranges?.[2 * curve + 1] ?? Infinity);
        for (let k = 0; k < order; k++) span.controls[k] = first + index + k;
        span.from = item + index;
        span.to = span.from + 1;
        if (end > start) visit(span);
      }
      first += size;
      firstKnot += size + order;
      item += varyingOf(curve);
    }
  };

  let [drawn, last] = [0, -1];
  forEachSpan(({ curve }) => {
    if (curve !== last) drawn++;
    last = curve;
  });
  const varyingCount = sizes.reduce((sum, _, curve) => sum + varyingOf(curve), 0);
  return { varyingCount, faults: { curves: sizes.length - drawn, points: 0 }, forEachSpan };
}
