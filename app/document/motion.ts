// The shutter, and keys: the values of something that moves, at evenly spaced times from its opening to its closing.
import type { RenderSettings } from './document';

export type MotionSettings = Pick<RenderSettings, 'motionBlur' | 'shutter' | 'framesPerSecond' | 'turntableSeconds'>;

/** How long the shutter is open. 0 if nothing is to blur. */
export function shutterSecondsOf({ motionBlur, shutter, framesPerSecond }: MotionSettings): number {
  return motionBlur ? shutter / framesPerSecond : 0;
}

/** The time of each key, as a share of the shutter. */
export function keyShares(segments: number): number[] {
  return Array.from({ length: segments + 1 }, (_, key) => key / segments);
}

/** The values at a share of the shutter, on the straight line between two keys. */
export function betweenKeys(keys: ArrayLike<number>[], share: number): number[] {
  const place = share * (keys.length - 1);
  const first = Math.min(Math.floor(place), keys.length - 2);
  const [from, to, weight] = [keys[first], keys[first + 1], place - first];
  const values: number[] = [];
  for (let at = 0; at < from.length; at++) values.push((1 - weight) * from[at] + weight * to[at]);
  return values;
}
