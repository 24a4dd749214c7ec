import { Quaternion } from 'three/src/math/Quaternion.js';
import type { GltfAnimation } from './schema';

export type Interpolation = GltfAnimation['samplers'][number]['interpolation'];

export interface Keyframes {
  /** At least one, in rising order. */
  times: Float32Array;
  /** For a cubic spline each key has an in-tangent, a value and an out-tangent. */
  values: Float32Array;
  interpolation: Interpolation;
  isRotation: boolean;
}

/** The numbers in one value. It is not whole if the values do not fit the times. */
export const valueSize = ({ times, values, interpolation }: Keyframes): number =>
  values.length / times.length / (interpolation === 'CUBICSPLINE' ? 3 : 1);

function slerp(from: number[], to: number[], t: number): number[] {
  const [start, end] = [from, to].map((values) => new Quaternion().fromArray(values).normalize());
  return start.slerp(end, t).toArray();
}

/** By appendix C of the glTF specification. Outside the keys the nearest one holds. A rotation may not be of unit length. */
export function valueAt(keyframes: Keyframes, seconds: number): number[] {
  const { times, values, interpolation, isRotation } = keyframes;
  const size = valueSize(keyframes);
  const item = (at: number): number[] => Array.from(values.subarray(at * size, (at + 1) * size));
  const value = (key: number): number[] => item(interpolation === 'CUBICSPLINE' ? 3 * key + 1 : key);
  // Keys are floats: a time of 0.1 must not fall just before the key that was saved as 0.1.
  const time = Math.fround(seconds);
  const next = times.findIndex((keyTime) => keyTime > time);
  if (next === 0) return value(0);
  if (next < 0) return value(times.length - 1);

  const [from, to] = [value(next - 1), value(next)];
  if (interpolation === 'STEP') return from;
  const duration = times[next] - times[next - 1];
  const t = (time - times[next - 1]) / duration;
  if (interpolation === 'LINEAR') return isRotation ? slerp(from, to, t) : from.map((a, k) => a + t * (to[k] - a));
  const [leaving, arriving] = [item(3 * next - 1), item(3 * next)];
  return from.map(
    (a, k) => a + t * t * (3 - 2 * t) * (to[k] - a) + duration * t * (1 - t) * ((1 - t) * leaving[k] - t * arriving[k]),
  );
}
