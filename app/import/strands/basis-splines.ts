// Curves with a fixed basis, as RenderMan and USD define them.
import type { Span, Splines } from './splines';

export type Basis = keyof typeof BASES;
export type Wrap = 'nonperiodic' | 'periodic' | 'pinned';

const over = (divisor: number, values: number[]): number[] => values.map((value) => value / divisor);

/** A span has `order` control points, and the next begins `step` later. A row is a point's weight, by powers of t. */
const BASES = {
  linear: { order: 2, step: 1, rows: [1, -1, 0, 0, 0, 1, 0, 0] },
  bezier: { order: 4, step: 3, rows: [1, -3, 3, -1, 0, 3, -6, 3, 0, 0, 3, -3, 0, 0, 0, 1] },
  bspline: { order: 4, step: 1, rows: over(6, [1, -3, 3, -1, 4, 0, -6, 3, 1, 3, 3, -3, 0, 0, 0, 1]) },
  catmullRom: { order: 4, step: 1, rows: over(2, [0, -1, 2, -1, 2, 0, -5, 3, 0, 1, 4, -3, 0, 0, -1, 1]) },
};

export const isBasis = (name: string): name is Basis => Object.hasOwn(BASES, name);

/** A pinned curve reaches its end points, by a phantom beyond each that mirrors its neighbour. */
function foldPhantom(weights: Float64Array, phantom: number, end: number, neighbour: number): void {
  weights[end] += 2 * weights[phantom];
  weights[neighbour] -= weights[phantom];
  weights[phantom] = 0;
}

/** `sizes` are the control points of each curve. */
export function basisSplines(sizes: Uint32Array, basis: Basis, wrap: Wrap): Splines {
  const { order, step, rows } = BASES[basis];
  const isRing = wrap === 'periodic';
  const phantoms = wrap === 'pinned' && order === 4 && step === 1 ? 1 : 0;
  const spansOf = (size: number): number =>
    size < 2 ? 0 : Math.max(Math.floor(isRing ? size / step : (size + 2 * phantoms - order) / step + 1), 0);
  const varyingOf = (size: number): number => (basis === 'linear' ? size : spansOf(size) + Number(!isRing));

  const faults = { curves: 0, points: 0 };
  let varyingCount = 0;
  for (const size of sizes) {
    varyingCount += varyingOf(size);
    if (spansOf(size) === 0) faults.curves++;
    else faults.points += (isRing ? size : size - 1) % step;
  }

  const forEachSpan = (visit: (span: Span) => void): void => {
    let [isFirst, isLast] = [false, false];
    const weigh = (t: number, weights: Float64Array): void => {
      for (let k = 0, at = 0; k < order; k++, at += 4) {
        weights[k] = rows[at] + t * (rows[at + 1] + t * (rows[at + 2] + t * rows[at + 3]));
      }
      if (phantoms && isFirst) foldPhantom(weights, 0, 1, 2);
      if (phantoms && isLast) foldPhantom(weights, 3, 2, 1);
    };
    const span: Span = { curve: 0, controls: new Uint32Array(order), order, from: 0, to: 0, weigh };
    for (let curve = 0, first = 0, item = 0; curve < sizes.length; curve++) {
      const size = sizes[curve];
      const spans = spansOf(size);
      span.curve = curve;
      for (let index = 0; index < spans; index++) {
        for (let k = 0; k < order; k++) {
          const at = index * step + k - phantoms;
          span.controls[k] = first + (isRing ? at % (spans * step) : Math.min(Math.max(at, 0), size - 1));
        }
        isFirst = index === 0;
        isLast = index === spans - 1;
        span.from = item + index;
        span.to = isRing && isLast ? item : span.from + 1;
        visit(span);
      }
      first += size;
      item += varyingOf(size);
    }
  };
  return { varyingCount, faults, forEachSpan };
}

/** The Bezier curves that Hermite ones are. Both arrays have three numbers for each point. */
export function hermiteAsBezier(sizes: Uint32Array, points: ArrayLike<number>, tangents: ArrayLike<number>) {
  const bezierSizes = sizes.map((size) => Math.max(3 * size - 2, 0));
  const positions = new Float64Array(3 * bezierSizes.reduce((sum, size) => sum + size, 0));
  let [from, to] = [0, 0];
  for (const size of sizes) {
    for (let point = 0; point < size; point++, from += 3) {
      for (let side = point > 0 ? -1 : 0; side <= (point < size - 1 ? 1 : 0); side++) {
        for (let at = from; at < from + 3; at++) positions[to++] = points[at] + (side * tangents[at]) / 3;
      }
    }
  }
  return { sizes: bezierSizes, positions };
}
