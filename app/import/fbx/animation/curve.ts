import type { Fields } from '../records/record';

/** Bits of KeyAttrFlags. One bit means `next` on a constant key and "automatic tangents" on a cubic one. */
const KEY = {
  constant: 0x2,
  cubic: 0x8,
  next: 0x100,
  userTangents: 0x400,
  flatBesideEqual: 0x1000,
  clamped: 0x4000,
  weightedRight: 0x1000000,
  weightedNextLeft: 0x2000000,
};
const THIRD = 1 / 3;
const WEIGHT_UNIT = 1e-4;
const BISECTIONS = 40;

export interface Curve {
  seconds: Float64Array;
  values: Float64Array;
  /** Keys share their flags and tangents in runs of these lengths. */
  runs: Int32Array;
  flags: Int32Array;
  /** Four for each run: the slope to the right, that to the left of the next key, and two pairs of packed halves. */
  tangents: Float32Array;
}

/** `floatsAsBits`: the text encoding writes the bits of each tangent as a whole number. */
export async function readCurve(fields: Fields, ticksPerSecond: number, floatsAsBits: boolean): Promise<Curve> {
  const tangents = floatsAsBits
    ? new Float32Array((await fields.numbers('KeyAttrDataFloat', Int32Array)).buffer)
    : await fields.numbers('KeyAttrDataFloat', Float32Array);
  return {
    seconds: (await fields.numbers('KeyTime', Float64Array)).map((ticks) => ticks / ticksPerSecond),
    values: await fields.numbers('KeyValueFloat', Float64Array),
    runs: await fields.numbers('KeyAttrRefCount', Int32Array),
    flags: await fields.numbers('KeyAttrFlags', Int32Array),
    tangents,
  };
}

function runOf({ runs }: Curve, key: number): number {
  let covered = 0;
  return runs.findIndex((length) => (covered += length) > key);
}

const hasAutomaticTangents = (flags: number): boolean => (flags & (KEY.cubic | KEY.userTangents)) === KEY.cubic;

/** The slope between the neighbours. A clamped one is flat at the ends and never overshoots a neighbour. */
function automaticSlope({ seconds, values }: Curve, key: number, flags: number): number {
  const slope = (from: number, to: number): number => (values[to] - values[from]) / (seconds[to] - seconds[from]);
  const [left, right] = [slope(key - 1, key), slope(key, key + 1)];
  if (flags & KEY.flatBesideEqual && (left === 0 || right === 0)) return 0;
  if (!(flags & KEY.clamped)) return [slope(key - 1, key + 1), left, right].find(Number.isFinite) ?? 0;
  if (!(left * right > 0)) return 0;
  return Math.sign(left) * Math.min(...[slope(key - 1, key + 1), left / THIRD, right / THIRD].map(Math.abs));
}

function bezier(a: number, b: number, c: number, d: number, t: number): number {
  const s = 1 - t;
  return s * s * s * a + 3 * s * t * (s * b + t * c) + t * t * t * d;
}

function cubic(curve: Curve, key: number, run: number, fraction: number): number {
  const { seconds, values, tangents } = curve;
  const [flags, nextFlags] = [curve.flags[run], curve.flags[runOf(curve, key + 1)]];
  const slope = hasAutomaticTangents(flags) ? automaticSlope(curve, key, flags) : tangents[run * 4];
  const nextSlope = hasAutomaticTangents(nextFlags) ? automaticSlope(curve, key + 1, nextFlags) : tangents[run * 4 + 1];
  const halves = new Uint16Array(tangents.buffer);
  const weight = flags & KEY.weightedRight ? halves[run * 8 + 4] * WEIGHT_UNIT : THIRD;
  const nextWeight = flags & KEY.weightedNextLeft ? halves[run * 8 + 5] * WEIGHT_UNIT : THIRD;

  let t = 0.5;
  for (let step = 2; step < BISECTIONS; step++)
    t += Math.sign(fraction - bezier(0, weight, 1 - nextWeight, 1, t)) / 2 ** step;
  const span = seconds[key + 1] - seconds[key];
  const [from, to] = [values[key], values[key + 1]];
  return bezier(from, from + slope * weight * span, to - nextSlope * nextWeight * span, to, t);
}

/** It holds its first and last values outside its keys. With no keys it has no value. */
export function valueAt(curve: Curve, time: number): number | undefined {
  const { seconds, values } = curve;
  const key = seconds.findLastIndex((keyTime) => keyTime <= time);
  if (key < 0 || key >= Math.min(seconds.length, values.length) - 1 || seconds[key] === time) {
    return values.at(Math.max(key, 0));
  }
  const run = runOf(curve, key);
  const flags = curve.flags[run];
  const fraction = (time - seconds[key]) / (seconds[key + 1] - seconds[key]);
  if (flags & KEY.constant) return values[flags & KEY.next ? key + 1 : key];
  if (flags & KEY.cubic) return cubic(curve, key, run, fraction);
  return values[key] + (values[key + 1] - values[key]) * fraction;
}
