import type { Light } from '../../document/light';
import { plainText } from '../../document/plain-text';
import type { Vec3 } from '../../document/vector';
import { cross, length } from '../../document/vector-math';
import { LARGEST_FACTOR, clamped } from '../clamped';
import { LIMITS, isCoordinate } from '../limits';

const QUARTER_TURN = Math.PI / 2;

function isPlaced(light: Light): boolean {
  if ('position' in light && !light.position.every(isCoordinate)) return false;
  return light.type === 'point' || length('up' in light ? cross(light.direction, light.up) : light.direction) > 0;
}

/** The light with each number in its range, or null if it has no place or no direction. */
export function soundLight(light: Light): Light | null {
  if (!isPlaced(light)) return null;
  const color = light.color.map((value) => clamped(value, 1, 0, LARGEST_FACTOR));
  const gain = Math.max(...color, 1);
  const sound = {
    ...light,
    name: plainText(light.name),
    color: color.map((value) => value / gain) as Vec3,
    intensity: clamped(light.intensity * gain, 0, 0, LARGEST_FACTOR),
  };
  const size = (value: number): number => clamped(value, 0, 0, LIMITS.coordinate);
  if ('radius' in sound) sound.radius = size(sound.radius);
  if ('width' in sound) [sound.width, sound.height] = [sound.width, sound.height].map(size);
  if (sound.type === 'directional') sound.angularRadius = clamped(sound.angularRadius, 0, 0, QUARTER_TURN);
  if (sound.type === 'spot') {
    sound.outerAngle = clamped(sound.outerAngle, QUARTER_TURN, 0, QUARTER_TURN);
    sound.innerAngle = clamped(sound.innerAngle, 0, 0, sound.outerAngle);
  }
  return sound;
}
