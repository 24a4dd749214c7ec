// Where each span of a spline is cut into straight segments.
import { LIMITS } from '../limits';
import type { Positions } from '../mesh/mesh-part';
import { NumberList } from '../text/number-list';
import type { Span, SplineChannel, Splines } from './splines';
import { checkStrandVertices } from './strand-part';

export interface SpanCuts {
  /** For each span in order: none for one of no length, and one for a straight one. */
  segments: Uint8Array;
  /** The parameter of each cut inside a span. */
  places: Float32Array;
}

/** The turn at each vertex, and the chords that a span is measured by, for a cable that is seen from close by. */
const FINEST_TURN = (3 * Math.PI) / 180;
const FINEST_CHORDS = 20;
/** Fur would waste time and memory on those, so past this many spans they get coarser, up to the factor below. */
const FEW_SPANS = 10_000;
const MOST_COARSENESS = 5;
const MOST_SEGMENTS = 255;
/** A position and a radius, so that a straight span that bulges is cut too. */
const DIMENSIONS = 4;

/** Writes the mean of the span's control values under `weights` to `target`. */
export function blend(
  { controls, order }: Span,
  weights: Float64Array,
  values: Positions,
  size: number,
  target: Positions,
  at: number,
): void {
  for (let k = 0; k < size; k++) {
    let sum = 0;
    for (let control = 0; control < order; control++) sum += weights[control] * values[size * controls[control] + k];
    target[at + k] = sum;
  }
}

/** Repeated control points make such spans on purpose, to pin an end or make a corner. */
function isPoint({ controls, order }: Span, positions: Positions): boolean {
  for (let control = 1; control < order; control++) {
    for (let k = 0; k < 3; k++) {
      if (positions[3 * controls[control] + k] !== positions[3 * controls[0] + k]) return false;
    }
  }
  return true;
}

/** The angle between the two chords that meet at a sample. */
function angleAt(samples: Float64Array, sample: number): number {
  let before = 0;
  let after = 0;
  let product = 0;
  for (let at = sample * DIMENSIONS; at < (sample + 1) * DIMENSIONS; at++) {
    const a = samples[at] - samples[at - DIMENSIONS];
    const b = samples[at + DIMENSIONS] - samples[at];
    before += a * a;
    after += b * b;
    product += a * b;
  }
  return Math.acos(Math.min(Math.max(product / Math.sqrt(before * after), -1), 1)) || 0;
}

/**
 * Fills in the radians that the span turns by along each chord, and gives their sum. No chord counts for less than the
 * mean, or the long and gentle part of a hook would get no vertex.
 */
function measureTurns(samples: Float64Array, turns: Float64Array): number {
  let mean = 0;
  for (let chord = 0, before = angleAt(samples, 1); chord < turns.length; chord++) {
    const after = chord > 0 && chord < turns.length - 1 ? angleAt(samples, chord + 1) : before;
    turns[chord] = (before + after) / 2;
    mean += turns[chord] / turns.length;
    before = after;
  }
  let total = 0;
  for (let chord = 0; chord < turns.length; chord++) total += turns[chord] = Math.max(turns[chord], mean);
  return total;
}

/** Adds the parameters that part the turning evenly among `segments`. */
function placeCuts(turns: Float64Array, total: number, segments: number, places: NumberList<Float32Array>): void {
  for (let cut = 1, chord = 0, passed = 0; cut < segments; cut++) {
    const wanted = (total * cut) / segments;
    while (passed + turns[chord] < wanted) passed += turns[chord++];
    places.push((chord + (wanted - passed) / turns[chord]) / turns.length);
  }
}

export function spanCuts(splines: Splines, positions: Positions, widths?: SplineChannel): SpanCuts {
  let spans = 0;
  splines.forEachSpan(() => spans++);
  const coarseness = Math.min(Math.sqrt(Math.max(spans / FEW_SPANS, 1)), MOST_COARSENESS);
  const chords = Math.round(FINEST_CHORDS / coarseness);
  const weights = new Float64Array(LIMITS.splineOrder);
  const samples = new Float64Array((chords + 1) * DIMENSIONS);
  const turns = new Float64Array(chords);
  const places = new NumberList(Float32Array);
  const cut = (span: Span): number => {
    if (isPoint(span, positions)) return 0;
    if (span.order === 2) return 1;
    for (let sample = 0, at = 0; sample <= chords; sample++, at += DIMENSIONS) {
      span.weigh(sample / chords, weights);
      blend(span, weights, positions, 3, samples, at);
      if (widths?.interpolation !== 'vertex') continue;
      blend(span, weights, widths.values, 1, samples, at + 3);
      samples[at + 3] /= 2;
    }
    const total = measureTurns(samples, turns);
    const count = Math.min(Math.max(Math.ceil(total / (coarseness * FINEST_TURN)), 1), MOST_SEGMENTS);
    placeCuts(turns, total, count, places);
    checkStrandVertices(places.length);
    return count;
  };
  const segments = new Uint8Array(spans);
  let index = 0;
  splines.forEachSpan((span) => (segments[index++] = cut(span)));
  return { segments, places: places.view() };
}
