import { Quaternion } from 'three/src/math/Quaternion.js';
import type { Numbers, TimeSamples, Value } from '../layer';

const isReal = (value: Value): value is Float32Array | Float64Array =>
  value instanceof Float32Array || value instanceof Float64Array;

function slerpEach(from: Numbers, to: Numbers, weight: number): Numbers {
  const result = from.slice();
  const [a, b] = [new Quaternion(), new Quaternion()];
  for (let at = 0; at + 4 <= from.length; at += 4) {
    a.fromArray(from, at).normalize().slerp(b.fromArray(to, at).normalize(), weight).toArray(result, at);
  }
  return result;
}

/** Reals are interpolated where both samples are of one length; anything else holds until the next sample. */
export function sampleAt({ times, valueAt }: TimeSamples, time: number, typeName: string): Value {
  let index = 0;
  while (times[index + 1] <= time) index++;
  const before = valueAt(index);
  if (!(time > times[index]) || index === times.length - 1 || !isReal(before) || typeName.includes('int64'))
    return before;
  const after = valueAt(index + 1);
  if (!isReal(after) || after.length !== before.length) return before;
  const weight = (time - times[index]) / (times[index + 1] - times[index]);
  if (typeName.startsWith('quat')) return slerpEach(before, after, weight);
  return before.map((value, i) => value + weight * (after[i] - value));
}
